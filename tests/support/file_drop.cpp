// The source's side of XDND, X11's protocol for drag and drop. Xlib's macros keep it out of
// batches.
#include "support/file_drop.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <memory>
#include <stdexcept>

#include "support/helpers.h"

// Last, since its macros take common names.
#include <X11/Xlib.h>

namespace sphlab::test {
namespace {

std::string uriList(const std::vector<std::string>& names) {
  std::string list;
  for (const std::string& name : names) {
    list += "file://";
    for (const unsigned char c : std::filesystem::absolute(name).string()) {
      list += std::isalnum(c) != 0 || c == '/' ? std::string(1, c) : fmt::format("%{:02X}", c);
    }
    list += "\r\n";
  }
  return list;
}

}  // namespace

void dropFiles(const std::vector<std::string>& names) {
  const std::unique_ptr<Display, decltype(&XCloseDisplay)> connection(XOpenDisplay(nullptr),
                                                                      XCloseDisplay);
  Display* const display = connection.get();
  if (display == nullptr) throw std::runtime_error("there is no display to drop files on");
  const auto atom = [&](const char* name) { return XInternAtom(display, name, False); };
  const Window source =
      XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);
  Window target = 0;
  int unused = 0;
  XGetInputFocus(display, &target, &unused);

  const auto send = [&](const char* message, std::array<unsigned long, 5> data) {
    XEvent event{};
    event.xclient = {ClientMessage, 0, True, display, target, atom(message), 32, {}};
    std::ranges::copy(data, event.xclient.data.l);
    XSendEvent(display, target, False, NoEventMask, &event);
  };
  const auto receive = [&](int type) {
    XEvent event{};
    if (!eventually([&] { return XCheckTypedEvent(display, type, &event) != 0; })) {
      throw std::runtime_error("the window does not answer a drop");
    }
    return event;
  };

  constexpr unsigned long kVersion = 5UL << 24U;
  constexpr unsigned long kPlace = 700UL << 16U | 300UL;
  XSetSelectionOwner(display, atom("XdndSelection"), source, CurrentTime);
  send("XdndEnter", {source, kVersion, atom("text/uri-list")});
  send("XdndPosition", {source, 0, kPlace, CurrentTime, atom("XdndActionCopy")});
  receive(ClientMessage);  // XdndStatus
  send("XdndDrop", {source, 0, CurrentTime});

  const XSelectionRequestEvent request = receive(SelectionRequest).xselectionrequest;
  const std::string list = uriList(names);
  XChangeProperty(display, request.requestor, request.property, request.target, 8, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(list.data()),
                  static_cast<int>(list.size()));
  XEvent answer{};
  answer.xselection = {SelectionNotify,
                       0,
                       True,
                       display,
                       request.requestor,
                       request.selection,
                       request.target,
                       request.property,
                       request.time};
  XSendEvent(display, request.requestor, False, NoEventMask, &answer);
  receive(ClientMessage);  // XdndFinished
}

}  // namespace sphlab::test
