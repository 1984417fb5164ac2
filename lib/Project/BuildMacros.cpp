#include "Project/BuildMacros.h"
#include "Project/CompileFlags.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr StringLiteral BuildFiles[] = {
    "Makefile", "makefile",    "GNUmakefile", "CMakeLists.txt",
    "setup.py", "meson.build", "build.sh",    "BUILD"};

/// Ends a variable that refers to itself.
constexpr unsigned MaxSubstitutions = 8;

bool isIdentifier(StringRef Text) {
  return !Text.empty() && !isDigit(Text.front()) &&
         all_of(Text, [](char C) { return isAlnum(C) || C == '_'; });
}

class BuildFile {
public:
  explicit BuildFile(StringRef Text) {
    static const Regex Assignment(
        "^(([A-Za-z0-9_]+) *[:?]?= *|set *\\( *([A-Za-z0-9_]+) +)([^ ]+)");
    for (StringRef Line : split(Text, '\n')) {
      Line = Line.split('#').first.trim();
      Lines.push_back(Line);
      if (SmallVector<StringRef> Parts; Assignment.match(Line, &Parts))
        Variables.try_emplace(Parts[2].empty() ? Parts[3] : Parts[2],
                              withoutStrayBrackets(Parts[4]));
    }
  }

  void addMacros(std::map<std::string, std::string> &Macros) const {
    // CMake's commands for this take names without -D, over several lines.
    bool InDefinitions = false, IsTargetNext = false;
    for (StringRef Line : Lines) {
      for (StringRef Command :
           {"compile_definitions(", "compile_definitions ("})
        if (size_t At = Line.find_insensitive(Command); At != StringRef::npos) {
          IsTargetNext = Line.take_front(At).ends_with_insensitive("target_");
          Line = Line.drop_front(At + Command.size());
          InDefinitions = true;
        }
      SmallVector<StringRef> Words;
      SplitString(Line, Words, " \t\"',[]");
      for (StringRef Word : Words) {
        if (std::exchange(IsTargetNext, false) ||
            is_contained({"PRIVATE", "PUBLIC", "INTERFACE"}, Word))
          continue;
        if (Word.consume_front("-D") || InDefinitions)
          addMacro(withoutStrayBrackets(Word), Macros);
        else if (Word.contains("=-D") || Word.contains("(-D"))
          addMacro(withoutStrayBrackets(Word.split("-D").second), Macros);
      }
      InDefinitions &= !Line.contains(')');
    }
  }

private:
  static StringRef withoutStrayBrackets(StringRef Word) {
    while (Word.ends_with(")") && Word.count(')') > Word.count('('))
      Word = Word.drop_back();
    return Word;
  }

  void addMacro(StringRef Spelling,
                std::map<std::string, std::string> &Macros) const {
    MacroSetting Macro = MacroSetting::defining(Spelling);
    std::optional<std::string> Value = substitute(*Macro.Value);
    if (isIdentifier(Macro.Name) && Value)
      Macros.try_emplace(Macro.Name, *Value);
  }

  /// None if Text needs more than the variables that the file plainly sets.
  std::optional<std::string> substitute(std::string Text) const {
    static const Regex Reference("\\$[({]([A-Za-z0-9_]+)[)}]");
    SmallVector<StringRef> Parts;
    for (unsigned Count = 0;
         Count < MaxSubstitutions && Reference.match(Text, &Parts) &&
         Variables.contains(Parts[1]);
         ++Count)
      Text = Reference.sub(Variables.lookup(Parts[1]), Text);
    if (StringRef(Text).find_first_of("$\\{`") != StringRef::npos)
      return std::nullopt;
    return Text;
  }

  std::vector<StringRef> Lines;
  StringMap<StringRef> Variables;
};

} // namespace

std::map<std::string, std::string>
findBuildMacros(SourceStore &Store, StringRef File, StringRef Root) {
  std::map<std::string, std::string> Macros;
  for (StringRef Folder = sys::path::parent_path(File); isWithin(Folder, Root);
       Folder = sys::path::parent_path(Folder))
    for (StringRef Name : BuildFiles)
      if (std::string Path = joinPath(Folder, Name); Store.isFile(Path))
        BuildFile(Store.get(Path).text()).addMacros(Macros);
  return Macros;
}

} // namespace warplint
