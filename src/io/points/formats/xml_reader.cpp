#include "io/points/formats/xml_reader.h"

#include <expat.h>
#include <fmt/format.h>

#include "core/text.h"

// The newest Expat prefers twins of its position functions that Debian 12 does not have yet.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wdeprecated-declarations"

namespace sphlab {
namespace {

constexpr std::size_t kXmlChunkBytes = 1 << 16;

XmlReader& readerAt(void* address) {
  return *static_cast<XmlReader*>(address);
}

}  // namespace

std::string XmlElement::attribute(const std::string& key, const std::string& otherwise) const {
  const auto found = attributes.find(key);
  return found == attributes.end() ? otherwise : std::string(trimmed(found->second));
}

class XmlReader::Text : public ByteSource {
 public:
  Text(XmlReader& reader, int depth) : reader_(reader), depth_(depth) {}

  std::size_t read(std::span<char> buffer) override {
    std::size_t count = 0;
    while (count < buffer.size() && (used_ < text_.size() || takeMore())) {
      const std::size_t copied = text_.copy(&buffer[count], buffer.size() - count, used_);
      used_ += copied;
      count += copied;
    }
    return count;
  }

 private:
  bool takeMore() {
    while (std::optional<Event> event = reader_.nextEvent()) {
      if (event->element.depth != depth_) continue;
      if (event->kind == Event::Kind::kClose) break;
      text_ = std::move(event->text);
      used_ = 0;
      return true;
    }
    return false;
  }

  XmlReader& reader_;
  int depth_;
  std::string text_;
  std::size_t used_ = 0;
};

XmlReader::XmlReader(InputStream& input, std::string lastElement)
    : input_(input),
      lastElement_(std::move(lastElement)),
      parser_(XML_ParserCreate(nullptr), XML_ParserFree) {
  if (!parser_) throw std::bad_alloc();
  XML_SetUserData(parser_.get(), this);
  XML_SetStartElementHandler(parser_.get(), [](void* self, const char* name, const char** pairs) {
    readerAt(self).onOpen(name, pairs);
  });
  XML_SetEndElementHandler(parser_.get(), [](void* self, const char*) {
    XmlReader& reader = readerAt(self);
    reader.notePosition();
    reader.events_.push_back({Event::Kind::kClose, {reader.depth_--}});
  });
  XML_SetCharacterDataHandler(parser_.get(), [](void* self, const char* text, int size) {
    readerAt(self).onText({text, static_cast<std::size_t>(size)});
  });
  XML_SetDefaultHandler(parser_.get(),
                        [](void* self, const char*, int) { readerAt(self).notePosition(); });
  XML_SetStartDoctypeDeclHandler(
      parser_.get(), [](void* self, const char*, const char*, const char*, int hasDeclarations) {
        if (hasDeclarations != 0)
          readerAt(self).stop("entities and other declarations are not read");
      });
}

std::optional<XmlElement> XmlReader::nextChild(const XmlElement& parent) {
  while (std::optional<Event> event = nextEvent()) {
    const int below = event->element.depth - parent.depth;
    if (event->kind == Event::Kind::kOpen && below == 1) return std::move(event->element);
    if (event->kind == Event::Kind::kClose && below == 0) break;
  }
  return std::nullopt;
}

InputStream XmlReader::textOf(const XmlElement& element) {
  // The text that waits in events is no longer than what Expat was last given.
  const std::uint64_t waiting =
      std::min<std::uint64_t>(input_.position(), InputStream::kLongestLine);
  return {input_.path(), std::make_unique<Text>(*this, element.depth),
          std::max(input_.bytesLeft(), input_.bytesLeft() + waiting)};
}

std::optional<XmlReader::Event> XmlReader::nextEvent() {
  while (events_.empty() && !hasEnded_) parseMore();
  if (events_.empty()) return std::nullopt;
  Event event = std::move(events_.front());
  events_.pop_front();
  return event;
}

void XmlReader::parseMore() {
  const std::size_t heldBack = given_ - taken_;
  if (heldBack + kXmlChunkBytes > InputStream::kLongestLine)
    input_.fail("the XML has a tag or a comment that never ends; the file is damaged");
  const std::string_view chunk = input_.peek(heldBack + kXmlChunkBytes).substr(heldBack);
  given_ += static_cast<std::uint32_t>(chunk.size());
  const XML_Status status =
      XML_Parse(parser_.get(), chunk.data(), static_cast<int>(chunk.size()), chunk.empty() ? 1 : 0);
  if (status == XML_STATUS_ERROR && !hasEnded_) {
    problem_ = chunk.empty() ? "the XML ends early; the file is truncated"
                             : fmt::format("the XML is damaged: {}",
                                           XML_ErrorString(XML_GetErrorCode(parser_.get())));
  }
  if (!problem_.empty()) input_.failAt(XML_GetCurrentLineNumber(parser_.get()), problem_);
  hasEnded_ |= chunk.empty();
  input_.take(reported_ - taken_);
  taken_ = reported_;
}

void XmlReader::onOpen(const char* name, const char** attributes) {
  notePosition();
  XmlElement element{++depth_, name};
  for (; *attributes != nullptr; attributes += 2) element.attributes[attributes[0]] = attributes[1];
  // Expat keeps every open element, and every name that it has seen.
  constexpr int kDeepest = 100;
  constexpr std::size_t kMostNames = 1'000'000;
  names_ += 1 + element.attributes.size();
  if (depth_ > kDeepest) stop(fmt::format("the XML is nested past the limit of {}", kDeepest));
  if (names_ > kMostNames)
    stop(fmt::format("the XML has more than the limit of {} elements and attributes",
                     withThousands(kMostNames)));
  if (element.name == lastElement_) stop("");
  events_.push_back({Event::Kind::kOpen, std::move(element)});
}

void XmlReader::onText(std::string_view text) {
  notePosition();
  if (events_.empty() || events_.back().kind != Event::Kind::kText)
    events_.push_back({Event::Kind::kText, {depth_}});
  events_.back().text += text;
}

void XmlReader::notePosition() {
  if (hasEnded_) return;
  reported_ = static_cast<std::uint32_t>(XML_GetCurrentByteIndex(parser_.get())) +
              static_cast<std::uint32_t>(XML_GetCurrentByteCount(parser_.get()));
}

// An exception must not pass through Expat, which is C.
void XmlReader::stop(std::string problem) {
  if (hasEnded_) return;
  problem_ = std::move(problem);
  hasEnded_ = true;
  XML_StopParser(parser_.get(), XML_FALSE);
}

}  // namespace sphlab

#pragma GCC diagnostic pop
