#include "Parse/SourceFileSystem.h"
#include "Frontend/AnalyseUnit.h"
#include "Parse/FillHoles.h"
#include "Parse/VoidArithmetic.h"
#include "Project/IncludeResolver.h"
#include "Scan/Repair.h"
#include "Scan/Tokens.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace warplint {
namespace {

class TextFile : public vfs::File {
public:
  TextFile(vfs::Status Status, StringRef Text)
      : Status(std::move(Status)), Text(Text) {}

  ErrorOr<vfs::Status> status() override { return Status; }
  ErrorOr<std::unique_ptr<MemoryBuffer>> getBuffer(const Twine &, int64_t, bool,
                                                   bool) override {
    return MemoryBuffer::getMemBuffer(Text, Status.getName());
  }
  std::error_code close() override { return {}; }

private:
  vfs::Status Status;
  StringRef Text;
};

/// Clang tells files apart by this, as #pragma once needs.
sys::fs::UniqueID identityOf(StringRef CanonicalPath) {
  return {0, xxh3_64bits(CanonicalPath)};
}

vfs::Status makeStatus(const Twine &Path, sys::fs::UniqueID Identity,
                       sys::fs::file_type Type, size_t Size) {
  return {Path, Identity, {}, 0, 0, Size, Type, sys::fs::all_read};
}

std::string nativePath(const Twine &Path) {
  return sys::path::convert_to_slash(Path.str(), sys::path::Style::windows);
}

std::optional<std::string> forwardTo(const std::optional<std::string> &Path) {
  if (!Path)
    return std::nullopt;
  return "#include \"" + *Path + "\"\n";
}

/// Defined at sm_90a and the like, for what only that architecture has.
std::vector<MacroSetting> featureMacros(Architecture Target) {
  if (Target < 900)
    return {};
  return {{"__CUDA_ARCH_FEAT_SM" + utostr(Target / 10) + "_ALL", "1"},
          {"__CUDA_ARCH_SPECIFIC__", utostr(Target)},
          {"__CUDA_ARCH_FAMILY_SPECIFIC__", utostr(Target)}};
}

std::string spell(ArrayRef<MacroSetting> Macros) {
  std::string Text;
  for (const MacroSetting &Macro : Macros) {
    Text += "#undef " + Macro.Name.substr(0, Macro.Name.find('(')) + "\n";
    if (Macro.Value)
      Text += "#define " + Macro.Name + " " + *Macro.Value + "\n";
  }
  return Text;
}

} // namespace

std::string SourceFileSystem::canonicalName(StringRef Name,
                                            SourceStore &Store) {
  return Store.canonical(nativePath(Name));
}

SourceFileSystem::SourceFileSystem(ParseContext &Context,
                                   const Configuration &Config,
                                   bool DirectivesOnly)
    : ProxyFileSystem(vfs::getRealFileSystem()), Context(Context),
      Config(Config), DirectivesOnly(DirectivesOnly) {}

ErrorOr<vfs::Status> SourceFileSystem::status(const Twine &Path) {
  std::string Native = nativePath(Path);
  // Clang asks about a folder before it opens a file there, and an alias such
  // as "cub/*" would pass a folder off as a file.
  bool IsLookedUpByName =
      isWithin(Native, AliasFolder) || isWithin(Native, InferredFolder);
  if (const Entry *File = IsLookedUpByName ? nullptr : lookUp(Native))
    return makeStatus(Path, File->Identity, sys::fs::file_type::regular_file,
                      File->Text.size());
  SourceStore &Store = Context.Space.store();
  // The folder of a file read from standard input need not exist.
  if (IsLookedUpByName || Native == Root ||
      (!isSynthetic(Native) && Store.isFolder(Native)) ||
      Native == sys::path::parent_path(Context.Parsed.Path))
    return makeStatus(
        Path,
        identityOf(isSynthetic(Native) ? Native : Store.canonical(Native)),
        sys::fs::file_type::directory_file, 0);
  return std::make_error_code(std::errc::no_such_file_or_directory);
}

bool SourceFileSystem::exists(const Twine &Path) {
  // Clang finds the standard library by way of an object file.
  return Context.Space.store().isFile(Path.str()) || status(Path);
}

ErrorOr<std::unique_ptr<vfs::File>>
SourceFileSystem::openFileForRead(const Twine &Path) {
  const Entry *File = lookUp(nativePath(Path));
  if (!File)
    return std::make_error_code(std::errc::no_such_file_or_directory);
  return std::make_unique<TextFile>(makeStatus(Path, File->Identity,
                                               sys::fs::file_type::regular_file,
                                               File->Text.size()),
                                    File->Text);
}

const SourceFileSystem::Entry *SourceFileSystem::lookUp(StringRef Path) {
  SourceStore &Store = Context.Space.store();
  if (!isSynthetic(Path) && !Store.isFile(Path))
    return nullptr;
  std::string Key = isSynthetic(Path) ? Path.str() : Store.canonical(Path);
  if (auto Cached = Entries.find(Key); Cached != Entries.end())
    return &Cached->second;
  std::optional<std::string> Text =
      isSynthetic(Path) ? syntheticText(Path) : sourceText(Key);
  if (!Text)
    return nullptr;
  return &(Entries[Key] = {identityOf(Key), std::move(*Text)});
}

std::optional<std::string> SourceFileSystem::syntheticText(StringRef Path) {
  if (Path == MacroFile)
    return macroText();
  if (Path == ImpliedFile)
    return join(Config.Implied, "\n");
  if (Path == HoleFile)
    return holeDeclarations(Config.Holes);
  if (Path == HoleTypeFile)
    return holeTypes().str();
  if (Path == VoidFile)
    return voidOverloads().str();
  if (Path == EmptyFile)
    return "";
  if (Path == PauseFile)
    return ";;;";
  if (Path == PreludeFile)
    return Context.Space.prelude().Bytes;
  bool IsReal = Config.Headers == HeaderSet::Real;
  if (Path.consume_front(AliasFolder) && Path.consume_front("/")) {
    const Installation &Installed = Context.Space.installation();
    auto StandIn = Installed.standInFor(Path, Context.Space.store());
    if (!StandIn || (IsReal && Context.Space.toolkit() &&
                     Installed.isStandardLibrary(*StandIn)))
      return std::nullopt;
    return forwardTo(StandIn);
  }
  if (Includer.empty() || !Path.consume_front(InferredFolder) ||
      !Path.consume_front("/"))
    return std::nullopt;
  std::optional<std::string> Found =
      inferInclude(Context.Space, Path, Includer, Context.Parsed.Path, IsReal);
  Context.Inferred.insert({Path.str(), Includer, IsReal, Found.value_or("")});
  return forwardTo(Found);
}

std::optional<std::string>
SourceFileSystem::sourceText(const std::string &Path) {
  SourceFile &Source = Context.Space.store().get(Path);
  if (!Source.isReadable()) {
    if (!Includer.empty())
      Unreadable.insert(Path);
    return std::nullopt;
  }
  bool IsStandIn = isWithin(Path, Context.Space.installation().standIn(""));
  // A library's real headers may sit in the repository, and rightly say so.
  bool IsOwn = !IsStandIn && (Config.Headers == HeaderSet::StandIns ||
                              Context.Parsed.owns(Path));
  auto Reveal = [&](std::string &Text) {
    if (IsOwn)
      blankSystemHeaderPragmas(Text);
    showHostArms(Text, Config.PrefersHostArms);
  };
  std::string Versions = IsStandIn ? libraryVersions(Source.text()) : "";
  if (DirectivesOnly) {
    std::string &Directives =
        Context.Directives[Config.PrefersHostArms ? "host " + Path : Path];
    if (Directives.empty()) {
      std::string Text = Source.code();
      Reveal(Text);
      Directives = directivesOnly(Text);
    }
    return Directives + Versions;
  }
  auto Repaired = Config.Repairs.find(Path);
  std::string Text =
      Repaired == Config.Repairs.end() ? Source.code() : Repaired->second.Text;
  fillHoles(Config.Holes, Path, Text);
  Reveal(Text);
  respellForClang(Text);
  return Text + (Path == Context.Parsed.Path ? laterIncludes() : Versions);
}

bool SourceFileSystem::isFramework(StringRef Path) const {
  const Installation &Installed = Context.Space.installation();
  return isWithin(Path, Installed.standIn("torch")) ||
         isWithin(Path, Installed.standIn("frameworks"));
}

void SourceFileSystem::restoreHoles() {
  for (const auto &[Path, InFile] : Config.Holes) {
    auto Read = Entries.find(Path);
    if (Read == Entries.end())
      continue;
    const std::string &Original = Context.Space.store().get(Path).text();
    for (const auto &[Start, Each] : InFile)
      for (auto [Offset, Length] : Each.Tokens)
        std::copy_n(&Original[Offset], Length, &Read->second.Text[Offset]);
  }
}

/// Overrides the versions that a stand-in claims with those that are tried.
std::string SourceFileSystem::libraryVersions(StringRef StandIn) const {
  std::vector<MacroSetting> Macros;
  for (const auto &[Name, Value] : Config.Macros)
    if (StandIn.contains("#define " + Name + " "))
      Macros.push_back({Name, Value});
  return Macros.empty() ? "" : "\n" + spell(Macros);
}

/// Those of the class headers and the callers. Each caller is kept from the
/// macros and the main of the files before it.
std::string SourceFileSystem::laterIncludes() const {
  if (Config.ClassHeaders.empty() && Config.Callers.empty())
    return "";
  SourceStore &Store = Context.Space.store();
  std::string Text = ("\n\nextern int " + CallersMarker + ";").str();
  for (const std::string &Header : Config.ClassHeaders)
    Text += "\n" + forwardTo(Header).value_or("");
  SourceFile *Previous = &Store.get(Context.Parsed.Path);
  bool HasMain = false;
  for (auto [Index, Caller] : enumerate(Config.Callers)) {
    Text += "\n\n";
    for (const MacroDefinition &Macro : Previous->outline().Definitions)
      Text += "#undef " + Macro.Name + "\n";
    HasMain |= Previous->vocabulary().Declared.contains("main");
    if (HasMain)
      Text += spell({{"main", "$main" + utostr(Index)}});
    Text += forwardTo(Caller).value_or("");
    Previous = &Store.get(Caller);
  }
  return Text;
}

std::string SourceFileSystem::macroText() const {
  std::vector<MacroSetting> Macros{
      {"__CUDA_ARCH__", utostr(Config.Target)},
      {"__CUDA_ARCH_HAS_FEATURE__(name)", "__CUDA_ARCH_FEAT_##name"},
      {DimensionsMacro.str(), "dim3"}};
  append_range(Macros, featureMacros(Config.Target));
  for (const std::string &Name : Config.Undefined)
    Macros.push_back({Name, std::nullopt});
  for (const auto &[Name, Value] : Config.Macros)
    Macros.push_back({Name, Value});
  append_range(Macros, Context.Parsed.Flags.Macros);
  // An assertion is how a user states a precondition.
  Macros.push_back({"NDEBUG", std::nullopt});
  return spell(Macros);
}

} // namespace warplint
