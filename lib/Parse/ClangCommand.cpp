#include "Parse/ClangCommand.h"
#include "Parse/SourceFileSystem.h"
#include "Project/IncludeResolver.h"
#include "Support/Cache.h"
#include "Support/Files.h"
#include "Support/Paths.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace warplint {
namespace {

constexpr Architecture NewestKnownToClang = 1210;

class CommandBuilder {
public:
  CommandBuilder(const Workspace &Space, const Unit &Parsed,
                 const Configuration &Config)
      : Installed(Space.installation()), Parsed(Parsed), Config(Config),
        Cuda(Config.Headers == HeaderSet::Real ? Space.toolkit() : nullptr),
        HasPrelude(!Space.prelude().Bytes.empty()) {}

  std::vector<std::string> build(PreludeForm Prelude) {
    addLanguage();
    addEach("-I", Parsed.Flags.IncludeFolders);
    add({"-I", SourceFileSystem::InferredFolder});
    addEach("-isystem", Parsed.Flags.SystemFolders);
    if (Config.Headers == HeaderSet::Real)
      addEach("-isystem", Parsed.Flags.LibraryFolders);
    if (Cuda)
      addToolkit(SourceFileSystem::AliasFolder);
    else
      addStandIns(SourceFileSystem::AliasFolder,
                  fitsPrelude() ? Prelude : PreludeForm::Source);
    add({"-include", SourceFileSystem::MacroFile});
    if (!Config.Implied.empty())
      add({"-include", SourceFileSystem::ImpliedFile});
    if (!Config.Holes.empty())
      add({"-include", SourceFileSystem::HoleFile});
    if (!Config.VoidOperators.empty())
      add({"-include", SourceFileSystem::VoidFile});
    return finish();
  }

  std::vector<std::string> buildForPrelude() {
    addLanguage();
    addStandIns(SourceFileSystem::AliasFolder, PreludeForm::Source);
    return finish();
  }

  std::vector<std::string> buildStandalone(StringRef Aliases) {
    addLanguage();
    addEach("-I", Parsed.Flags.IncludeFolders);
    addEach("-isystem", Parsed.Flags.SystemFolders);
    if (Cuda) {
      addEach("-isystem", Parsed.Flags.LibraryFolders);
      addToolkit(Aliases);
    } else {
      addStandIns(Aliases, PreludeForm::Source);
    }
    for (const MacroSetting &Macro : Parsed.Flags.Macros)
      add({Macro.Value ? "-D" + Macro.Name + "=" + *Macro.Value
                       : "-U" + Macro.Name});
    add({"-UNDEBUG"});
    return finish();
  }

private:
  std::vector<std::string> finish() {
    addEach("-include", Parsed.Flags.ForcedIncludes);
    append_range(Command, Parsed.Flags.Unrecognised);
    add({Parsed.Path});
    return std::move(Command);
  }

  bool fitsPrelude() const {
    // Another toolkit version changes the text of the stand-ins.
    return HasPrelude && !Config.Macros.count("CUDART_VERSION") &&
           Config.Standard == Configuration().Standard &&
           !Config.HasExtensions && compiledTarget() == DefaultArchitecture &&
           Parsed.Flags.Unrecognised.empty();
  }

  void add(std::initializer_list<StringRef> Arguments) {
    for (StringRef Argument : Arguments)
      Command.push_back(Argument.str());
  }

  void addEach(StringRef Flag, ArrayRef<std::string> Values) {
    for (StringRef Value : Values)
      add({Flag, Value});
  }

  /// The macro file sets __CUDA_ARCH__ afterwards. The stand-ins do not depend
  /// on it, so one target serves all that schedule threads independently.
  Architecture compiledTarget() const {
    if (Cuda)
      return std::min(Config.Target, NewestKnownToClang);
    return Config.Target < 700 ? Config.Target : DefaultArchitecture;
  }

  void addLanguage() {
    add({"clang++", "-fsyntax-only", "--no-default-config", "-x", "cuda",
         "--cuda-device-only", "-fgpu-rdc", "-nocudainc", "-nocudalib"});
    add({"--cuda-gpu-arch=" + architectureName(compiledTarget()),
         "-std=gnu++" + utostr(Config.Standard), "-resource-dir",
         Installed.clangResources()});
    // A folder without a toolkit keeps Clang from looking for one.
    add({"--cuda-path=" + Installed.standIn("")});
    // -w spares Clang some analyses, but leaves the warnings that are errors by
    // default.
    add({"-w", "-Wno-everything", "-ferror-limit=0", "-fno-caret-diagnostics"});
    // A corrected spelling would be code that nobody wrote.
    add({"-fno-spell-checking", "-fdollars-in-identifiers",
         "-fbracket-depth=2048", "-Xclang", "-fcuda-allow-variadic-functions"});
    if (Config.HasExtensions)
      add({"-fms-extensions"});
  }

  void addStandIns(StringRef Aliases, PreludeForm Prelude) {
    // Clang claims to be GCC 4, which nvcc does not take. The system's own
    // headers need that claim.
    add({"-fgnuc-version=13.2.0"});
    // Neither is there, so Clang spends no time on the system's compilers.
    add({"-nostdinc", "--sysroot=" + Installed.standIn(""),
         "--gcc-toolchain=" + Installed.standIn("")});
    for (StringRef Library : {"cuda", "torch", "std"})
      add({"-isystem", Installed.standIn(Library)});
    add({"-isystem", Aliases});
    // Whoever set the prelude has checked its inputs, by their contents.
    if (Prelude == PreludeForm::Precompiled)
      add({"-Xclang", "-include-pch", "-Xclang", SourceFileSystem::PreludeFile,
           "-Xclang", "-fno-validate-pch"});
    else
      add({"-include", Installed.standIn("cuda/warplint_prelude.h")});
  }

  void addToolkit(StringRef Aliases) {
    add({"-isystem", Installed.standIn("toolkit")});
    addEach("-isystem", Cuda->IncludeFolders);
    add({"-idirafter", Installed.standIn("torch"), "-idirafter", Aliases});
    // The version decides which function a launch calls.
    add({"-Xclang", formatv("-target-sdk-version={0}.{1}", Cuda->Version / 1000,
                            Cuda->Version % 1000 / 10)
                        .str()});
    add({"-include", "__clang_cuda_runtime_wrapper.h", "-include",
         Installed.standIn("toolkit/warplint_toolkit.h")});
  }

  const Installation &Installed;
  const Unit &Parsed;
  const Configuration &Config;
  const Toolkit *Cuda;
  bool HasPrelude;
  std::vector<std::string> Command;
};

/// Makes Folder hold a header of each name that includes the name's stand-in.
Error writeAliases(Workspace &Space, StringRef Folder,
                   ArrayRef<std::string> Names) {
  for (const std::string &Name : Names) {
    auto StandIn = Space.installation().standInFor(Name, Space.store());
    std::string Path = joinPath(Folder, Name);
    if (!StandIn || StringRef(Name).contains("..") || sys::fs::exists(Path))
      continue;
    // The standard library's stand-ins do not mix with the real one.
    if (Space.toolkit() && Space.installation().isStandardLibrary(*StandIn))
      continue;
    if (std::error_code Failure =
            sys::fs::create_directories(sys::path::parent_path(Path)))
      return createFileError(Path, Failure);
    if (Error Failure = replaceFile(Path, "#include \"" + *StandIn + "\"\n"))
      return createFileError(Path, std::move(Failure));
  }
  return Error::success();
}

/// In the cache, or in a temporary folder if that cannot be written.
Expected<std::string> aliasFolderFor(Workspace &Space,
                                     ArrayRef<std::string> Names) {
  if (std::string Top = Cache::defaultFolder(); !Top.empty()) {
    std::string Kept = joinPath(
        Top, "aliases-" + utohexstr(Space.installation().aliasesHash()) +
                 (Space.toolkit() ? "-toolkit" : ""));
    if (!errorToBool(writeAliases(Space, Kept, Names)))
      return Kept;
  }
  SmallString<128> Temporary;
  if (std::error_code Failure =
          sys::fs::createUniqueDirectory("warplint", Temporary))
    return createFileError("a temporary folder", Failure);
  if (Error Failure = writeAliases(Space, Temporary, Names))
    return Failure;
  return Temporary.str().str();
}

/// Whether `#include <Name>` will find a stand-in rather than the real header.
bool onlyStoodIn(Workspace &Space, const CompileFlags &Flags, StringRef Name) {
  auto StandIn = Space.installation().standInFor(Name, Space.store());
  if (!StandIn || !Space.toolkit())
    return StandIn.has_value();
  auto Holds = [&](StringRef Folder) {
    return Space.store().isFile(joinPath(Folder, Name));
  };
  return !Space.installation().isStandardLibrary(*StandIn) &&
         none_of(Space.toolkit()->IncludeFolders, Holds) &&
         none_of(Flags.LibraryFolders, Holds) &&
         none_of(Flags.SystemFolders, Holds) &&
         none_of(Flags.IncludeFolders, Holds);
}

} // namespace

std::vector<std::string> clangCommand(const Workspace &Space,
                                      const Unit &Parsed,
                                      const Configuration &Config,
                                      PreludeForm Prelude) {
  return CommandBuilder(Space, Parsed, Config).build(Prelude);
}

std::vector<std::string> preludeCommand(const Workspace &Space) {
  return CommandBuilder(Space, {SourceFileSystem::EmptyFile.str()}, {})
      .buildForPrelude();
}

Expected<StandaloneCommand> standaloneCommandFor(Workspace &Space,
                                                 StringRef Path) {
  Unit Parsed{canonicalPath(Path)};
  if (Error Failure = Space.flagsFor(Parsed.Path).moveInto(Parsed.Flags))
    return Failure;
  StandaloneCommand Command;
  std::vector<std::string> Names = Space.installation().aliasNames();
  for (const auto &Member :
       includeClosureOf(Space, Parsed.Path, Parsed.Flags).Members) {
    if (!Member.SearchFolder.empty() &&
        !is_contained(Parsed.Flags.IncludeFolders, Member.SearchFolder))
      Parsed.Flags.IncludeFolders.push_back(Member.SearchFolder);
    for (const Include &Directive :
         Space.store().get(Member.Path).outline().Includes) {
      Names.push_back(Directive.Name);
      if (Command.OnlyStoodIn.empty() &&
          onlyStoodIn(Space, Parsed.Flags, Directive.Name))
        Command.OnlyStoodIn = Directive.Name;
    }
  }
  Expected<std::string> Aliases = aliasFolderFor(Space, Names);
  if (!Aliases)
    return Aliases.takeError();
  Configuration Config;
  Config.Headers = HeaderSet::Real;
  Config.Standard = std::max(Config.Standard, Parsed.Flags.Standard);
  Parsed.Path = Path;
  Command.Arguments =
      CommandBuilder(Space, Parsed, Config).buildStandalone(*Aliases);
  return Command;
}

} // namespace warplint
