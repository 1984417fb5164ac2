// What can be told about a source file from its tokens alone.
//
// The outline plans the work before any parse. After a parse it is the second
// opinion that shows which code Clang dropped or the preprocessor hid.

#ifndef WARPLINT_SCAN_OUTLINE_H
#define WARPLINT_SCAN_OUTLINE_H

#include "llvm/ADT/StringSet.h"
#include <string>
#include <vector>

namespace warplint {

/// An index into Outline::Arms.
using ArmIndex = int;
constexpr ArmIndex NoArm = -1;

/// Each macro that stands before "==", with the number after it.
using Equalities = std::vector<std::pair<std::string, std::string>>;

/// One arm of a preprocessor conditional.
struct Arm {
  /// The lines between its directive and the next.
  unsigned FirstLine = 0;
  unsigned LastLine = 0;
  ArmIndex Parent = NoArm;
  /// The macros and numbers in its condition and in those of earlier arms.
  std::vector<std::string> Macros;
  std::vector<std::string> Numbers;
  /// In its own condition.
  Equalities Compared;
  /// Under "#if 0" or the like, so that no build compiles it.
  bool IsDead = false;
  /// It holds more than comments and "#error".
  bool HasCode = false;
  /// Its code or its macros hold an intrinsic, a CUDA keyword or a launch.
  bool HasCudaCode = false;

  bool holds(unsigned Line) const {
    return FirstLine <= Line && Line <= LastLine;
  }
};

/// A piece of code that an analysis must account for.
struct Mark {
  enum Class { Kernel, Primitive, Launch, ErrorDirective };

  Class Kind;
  std::string Name;
  unsigned Line = 0;
  unsigned Column = 0;
  ArmIndex Within = NoArm;
};

struct Include {
  std::string Name;
  bool IsAngled = false;
  ArmIndex Within = NoArm;
  unsigned Line = 0;
};

struct MacroDefinition {
  std::string Name;
  /// The identifiers in the body of an object-like macro.
  std::vector<std::string> Words;
  ArmIndex Within = NoArm;
  /// It stands under "#ifndef Name", so a build may choose another value.
  bool IsDefault = false;
  /// Its body is 0 or 1.
  bool IsSwitch = false;
  Equalities Compared;
};

struct Outline {
  /// A parent comes before its children.
  std::vector<Arm> Arms;
  std::vector<Mark> Marks;
  std::vector<Include> Includes;
  std::vector<MacroDefinition> Definitions;
  bool HasDeviceCode = false;
  /// A string in it has the word "__global__".
  bool QuotesKernel = false;
  /// It includes a file whose name comes from a macro.
  bool HasComputedInclude = false;
  /// It reads __CUDA_ARCH__ in an expression of the language.
  bool ReadsArchitecture = false;

  bool has(Mark::Class Kind) const;
};

Outline outlineOf(const std::string &Text);

struct Vocabulary {
  /// Every identifier.
  llvm::StringSet<> Mentioned;
  /// Those that look like the name of a function, class or macro it defines.
  llvm::StringSet<> Declared;
};

Vocabulary vocabularyOf(const std::string &Text);

} // namespace warplint

#endif
