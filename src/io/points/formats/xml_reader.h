#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "io/input_stream.h"

struct XML_ParserStruct;

namespace sphlab {

struct XmlElement {
  int depth = 0;  // 1 for the root. 0 stands for the whole document.
  std::string name = {};
  std::map<std::string, std::string> attributes = {};

  std::string attribute(const std::string& key, const std::string& otherwise = "") const;
};

// Walks once through an XML file of any size, with Expat. Its failures are InputErrors.
class XmlReader {
 public:
  // The XML ends with the opening tag of `lastElement`, if there is one, since raw bytes may
  // follow. Once that has been returned, `input` stands just after it.
  XmlReader(InputStream& input, std::string lastElement);
  XmlReader(const XmlReader&) = delete;
  XmlReader& operator=(const XmlReader&) = delete;

  // Passes over what is left of earlier children. Nothing once `parent` has closed.
  std::optional<XmlElement> nextChild(const XmlElement& parent);

  // The text of the element just returned, without that of its children.
  InputStream textOf(const XmlElement& element);

 private:
  class Text;
  struct Event {
    enum class Kind { kOpen, kText, kClose };
    Kind kind;
    XmlElement element;  // Only its depth, unless it opens.
    std::string text = {};
  };

  std::optional<Event> nextEvent();
  void parseMore();
  void onOpen(const char* name, const char** attributes);
  void onText(std::string_view text);
  void notePosition();
  void stop(std::string problem);

  InputStream& input_;
  std::string lastElement_;
  std::unique_ptr<XML_ParserStruct, void (*)(XML_ParserStruct*)> parser_;
  std::deque<Event> events_;
  int depth_ = 0;
  std::size_t names_ = 0;  // Of elements and attributes so far.
  bool hasEnded_ = false;
  std::string problem_;
  // Expat may hold bytes back, so the input moves only past those that it has reported. These
  // positions wrap around, as Expat's do on Windows.
  std::uint32_t taken_ = 0;
  std::uint32_t reported_ = 0;
  std::uint32_t given_ = 0;
};

}  // namespace sphlab
