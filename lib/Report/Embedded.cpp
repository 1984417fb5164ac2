#include "Report/Embedded.h"

using namespace llvm;

namespace warplint {

StringRef embeddedText(StringRef Name) {
  static constexpr struct {
    StringLiteral Name, Text;
  } Files[] = {
#include "Embedded.inc"
  };
  for (const auto &File : Files)
    if (File.Name == Name)
      return File.Text;
  return "";
}

StringRef checkPage(StringRef CheckName) {
  return embeddedText(CheckName.str() + ".md");
}

} // namespace warplint
