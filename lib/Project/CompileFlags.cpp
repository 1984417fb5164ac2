#include "Project/CompileFlags.h"
#include "Support/Encoding.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace warplint {
namespace {

/// Stops a response file that names itself.
constexpr unsigned MaxResponseDepth = 8;

/// The flag at the front of an argument list, in any of its spellings.
class FlagReader {
public:
  explicit FlagReader(ArrayRef<std::string> Arguments) : Rest(Arguments) {}

  bool atEnd() const { return Rest.empty(); }
  StringRef take() { return std::exchange(Rest, Rest.drop_front()).front(); }

  /// Takes "-name value", "-name=value" and, for the names that the compilers
  /// allow it, "-namevalue".
  std::optional<StringRef> option(std::initializer_list<StringRef> Names) {
    for (StringRef Name : Names) {
      StringRef Value = Rest.front();
      if (!Value.consume_front(Name))
        continue;
      if (Value.empty() && Rest.size() > 1) {
        take();
        return take();
      }
      bool MayJoin = Name.size() == 2 || Name == "-isystem" ||
                     Name == "-iquote" || Name == "@";
      if (Value.consume_front("=") || (MayJoin && !Value.empty())) {
        take();
        return Value;
      }
    }
    return std::nullopt;
  }

private:
  ArrayRef<std::string> Rest;
};

/// nvcc takes a list where Clang takes one folder.
void addFolders(std::vector<std::string> &Folders, StringRef List,
                StringRef Base) {
  if (sys::fs::exists(joinPath(Base, List)))
    return Folders.push_back(canonicalPath(joinPath(Base, List)));
  for (StringRef Folder : split(List, ','))
    Folders.push_back(canonicalPath(joinPath(Base, Folder)));
}

Expected<std::vector<std::string>> readResponseFile(StringRef Path) {
  Expected<DecodedText> Read = readSource(Path);
  if (!Read)
    return createFileError(Path, Read.takeError());
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Words;
  cl::TokenizeGNUCommandLine(withoutByteOrderMark(Read->Text), Saver, Words);
  return std::vector<std::string>(Words.begin(), Words.end());
}

Error addArchitecture(CompileFlags &Flags, StringRef Name) {
  if (Name == "native" || Name.starts_with("all"))
    return Error::success();
  // As in "-gencode arch=compute_80,code=sm_80".
  if (Name.contains("arch="))
    Name = Name.split("arch=").second.split(',').first;
  return parseArchitecture(Name).moveInto(Flags.Architectures.emplace_back());
}

Error addFlags(CompileFlags &Flags, ArrayRef<std::string> Arguments,
               StringRef Folder, unsigned Depth);

Error addResponseFiles(CompileFlags &Flags, StringRef List, StringRef Folder,
                       unsigned Depth) {
  if (Depth == MaxResponseDepth)
    return createStringError("response file '" + List + "' includes itself");
  for (StringRef Name : split(List, ',')) {
    auto Words = readResponseFile(joinPath(Folder, Name));
    if (!Words)
      return Words.takeError();
    if (Error Failure = addFlags(Flags, *Words, Folder, Depth + 1))
      return Failure;
  }
  return Error::success();
}

Error addFlag(CompileFlags &Flags, FlagReader &Reader, StringRef Folder,
              unsigned Depth) {
  if (auto List = Reader.option({"@", "--options-file", "-optf"}))
    return addResponseFiles(Flags, *List, Folder, Depth);
  if (auto Name = Reader.option({"-arch", "--gpu-architecture", "-gencode",
                                 "--generate-code", "--cuda-gpu-arch",
                                 "--offload-arch"}))
    return addArchitecture(Flags, *Name);

  if (auto List = Reader.option({"-I", "-iquote", "--include-path"})) {
    addFolders(Flags.IncludeFolders, *List, Folder);
  } else if (auto List = Reader.option(
                 {"-isystem", "--system-include", "-idirafter"})) {
    addFolders(Flags.SystemFolders, *List, Folder);
  } else if (auto Macro = Reader.option({"-D", "--define-macro"})) {
    Flags.Macros.push_back(MacroSetting::defining(*Macro));
  } else if (auto Macro = Reader.option({"-U", "--undefine-macro"})) {
    Flags.Macros.push_back({Macro->str(), std::nullopt});
  } else if (auto Name = Reader.option({"-include", "--pre-include"})) {
    std::string Nearby = joinPath(Folder, *Name);
    Flags.ForcedIncludes.push_back(sys::fs::exists(Nearby) ? Nearby
                                                           : Name->str());
  } else if (auto Name = Reader.option({"-std", "--std"})) {
    StringRef Year = Name->split("++").second;
    Flags.Standard = Year == "20" || Year == "2a" ? 20
                     : Year.starts_with("2")      ? 23
                                                  : 17;
  } else if (!Reader.option({"-Xcompiler", "--compiler-options", "-Xptxas",
                             "--ptxas-options", "-Xlinker", "-Xcudafe",
                             "-Xfatbin", "-ccbin", "-x", "-o"})) {
    Flags.Unrecognised.push_back(Reader.take().str());
  }
  return Error::success();
}

Error addFlags(CompileFlags &Flags, ArrayRef<std::string> Arguments,
               StringRef Folder, unsigned Depth) {
  for (FlagReader Reader(Arguments); !Reader.atEnd();)
    if (Error Failure = addFlag(Flags, Reader, Folder, Depth))
      return Failure;
  return Error::success();
}

} // namespace

Expected<Architecture> parseArchitecture(StringRef Name) {
  StringRef Digits = Name;
  if (!Digits.consume_front("sm_"))
    Digits.consume_front("compute_");
  unsigned Number = 0;
  if (Digits.rtrim("af").getAsInteger(10, Number) || Number < 20 ||
      Number > 499)
    return createStringError("'" + Name +
                             "' is not an architecture such as sm_80");
  return Number * 10;
}

std::string architectureName(Architecture Value) {
  return "sm_" + utostr(Value / 10);
}

MacroSetting MacroSetting::defining(StringRef Spelling) {
  auto [Name, Value] = Spelling.split('=');
  return {Name.str(), Spelling.contains('=') ? Value.str() : "1"};
}

Expected<CompileFlags> parseFlags(ArrayRef<std::string> Arguments,
                                  StringRef Folder) {
  CompileFlags Flags;
  if (Error Failure = addFlags(Flags, Arguments, Folder, 0))
    return Failure;
  return Flags;
}

void CompileFlags::overrideWith(const CompileFlags &Other) {
  for (auto Folders :
       {&CompileFlags::IncludeFolders, &CompileFlags::SystemFolders,
        &CompileFlags::LibraryFolders})
    (this->*Folders)
        .insert((this->*Folders).begin(), (Other.*Folders).begin(),
                (Other.*Folders).end());
  append_range(Macros, Other.Macros);
  append_range(ForcedIncludes, Other.ForcedIncludes);
  append_range(Unrecognised, Other.Unrecognised);
  if (Other.Standard)
    Standard = Other.Standard;
  if (!Other.Architectures.empty())
    Architectures = Other.Architectures;
}

std::string CompileFlags::fingerprint() const {
  std::string Text = utostr(Standard);
  for (const auto *List : {&IncludeFolders, &SystemFolders, &LibraryFolders,
                           &ForcedIncludes, &Unrecognised})
    Text += '\0' + join(*List, "\n");
  for (const MacroSetting &Macro : Macros)
    Text += '\0' + Macro.Name + (Macro.Value ? "=" + *Macro.Value : "");
  for (Architecture Each : Architectures)
    Text += '\0' + utostr(Each);
  return Text;
}

} // namespace warplint
