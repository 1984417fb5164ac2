#include "Driver/Parse.h"
#include "Driver/ClangCommand.h"
#include "Driver/LiveInstantiator.h"
#include "Driver/RunChecks.h"
#include "Report/Paths.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/DiagnosticLex.h"
#include "clang/Basic/DiagnosticParse.h"
#include "clang/Basic/DiagnosticSema.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTWriter.h"
#include "clang/Tooling/Tooling.h"
#include "llvm/Config/llvm-config.h"

using namespace clang;

namespace warplint {
namespace {

/// The canonical path of the user's file that holds Where, or an empty string.
std::string userFileAt(SourceLocation Where, const SourceManager &Sources,
                       SourceStore &Store) {
  if (Where.isInvalid())
    return "";
  Where = Sources.getExpansionLoc(Where);
  StringRef Name = Sources.getFilename(Where);
  if (Name.empty() || SourceFileSystem::isSynthetic(Name) ||
      Sources.isInSystemHeader(Where))
    return "";
  return SourceFileSystem::canonicalName(Name, Store);
}

class ErrorCollector : public DiagnosticConsumer {
public:
  ErrorCollector(std::vector<ParseError> &Errors, SourceStore &Store)
      : Errors(Errors), Store(Store) {}

  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Info) override {
    if (Level != DiagnosticsEngine::Note) {
      InError = Level >= DiagnosticsEngine::Error && !isHarmless(Info.getID());
      if (InError)
        add(Level, Info);
    }
    // The notes of an error in a library lead back to the user's code.
    if (InError && Errors.back().File.empty() && Info.hasSourceManager()) {
      const SourceManager &Sources = Info.getSourceManager();
      Errors.back().File = userFileAt(Info.getLocation(), Sources, Store);
      Errors.back().Line = Sources.getExpansionLineNumber(Info.getLocation());
    }
  }

private:
  /// nvcc accepts a missing keyword, and Clang goes on as if it were there. A
  /// stand-in with no body is "undefined" when it is used with a local type.
  static bool isHarmless(unsigned Id) {
    return llvm::is_contained<unsigned>(
        {diag::err_typename_missing, diag::err_template_kw_missing,
         diag::err_undefined_internal_type,
         diag::err_missing_dependent_template_keyword},
        Id);
  }

  void add(DiagnosticsEngine::Level Level, const Diagnostic &Info) {
    SmallString<128> Message;
    Info.FormatDiagnostic(Message);
    ParseError &Added = Errors.emplace_back();
    Added.Message = Message.str();
    Added.IsFatal = Level == DiagnosticsEngine::Fatal;
    Added.IsDirective = Info.getID() == diag::err_pp_hash_error;
    Added.IsFlag = Info.getID() >= diag::DIAG_START_DRIVER &&
                   Info.getID() < diag::DIAG_START_FRONTEND;
    Added.IsSyntax = !Added.IsDirective && Info.getID() < diag::DIAG_START_AST;
  }

  std::vector<ParseError> &Errors;
  SourceStore &Store;
  bool InError = false;
};

/// Records what the preprocessor did, and keeps it going past a missing header.
class PreprocessorWatcher : public PPCallbacks {
public:
  PreprocessorWatcher(const SourceManager &Sources, SourceFileSystem &Files,
                      SourceStore &Store, ParseResult &Result)
      : Sources(Sources), Files(Files), Store(Store), Result(Result) {}

  void LexedFileChanged(FileID File, LexedFileChangeReason Reason,
                        SrcMgr::CharacteristicKind Kind, FileID,
                        SourceLocation) override {
    Current = userFileAt(Sources.getLocForStartOfFile(File), Sources, Store);
    if (SrcMgr::isSystem(Kind))
      Current.clear();
    Files.setIncluder(Current);
    if (Reason == LexedFileChangeReason::EnterFile && !Current.empty()) {
      unsigned Lines =
          Sources.getLineNumber(File, Sources.getFileIDSize(File)) + 2;
      Inclusions[File] = {Current, llvm::BitVector(Lines, true)};
    }
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation End) override {
    auto Inclusion = Inclusions.find(Sources.getFileID(Range.getBegin()));
    unsigned First = Sources.getExpansionLineNumber(Range.getBegin()) + 1;
    unsigned Last = Sources.getExpansionLineNumber(End);
    if (Inclusion != Inclusions.end() && First < Last)
      Inclusion->second.second.reset(First, Last);
  }

  bool FileNotFound(StringRef Name) override {
    if (!Current.empty())
      Result.MissingHeaders.insert(Name.str());
    return true;
  }

  void finish() {
    for (const auto &[File, Inclusion] : Inclusions)
      Result.Visible.Files[Inclusion.first] |= Inclusion.second;
    Result.UnreadableFiles = Files.unreadable();
  }

private:
  const SourceManager &Sources;
  SourceFileSystem &Files;
  SourceStore &Store;
  ParseResult &Result;
  std::string Current;
  /// A file may be included twice, and show other lines each time.
  llvm::DenseMap<FileID, std::pair<std::string, llvm::BitVector>> Inclusions;
};

/// Adds the watcher to one of Clang's actions.
template <typename Base> class Watched : public Base {
public:
  Watched(SourceFileSystem &Files, SourceStore &Store, ParseResult &Result)
      : Files(Files), Store(Store), Result(Result) {}

protected:
  void ExecuteAction() override {
    CompilerInstance &Compiler = this->getCompilerInstance();
    auto Owned = std::make_unique<PreprocessorWatcher>(
        Compiler.getSourceManager(), Files, Store, Result);
    PreprocessorWatcher &Watcher = *Owned;
    Compiler.getPreprocessor().addPPCallbacks(std::move(Owned));
    Base::ExecuteAction();
    Watcher.finish();
  }

  SourceFileSystem &Files;
  SourceStore &Store;
  ParseResult &Result;
};

class CheckAction : public Watched<SyntaxOnlyAction> {
public:
  CheckAction(SourceFileSystem &Files, SourceStore &Store, ParseResult &Result,
              const tidy::ClangTidyOptions &Options)
      : Watched(Files, Store, Result), Options(Options) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return makeLiveInstantiator();
  }

  void ExecuteAction() override {
    Watched::ExecuteAction();
    ASTContext &Context = getCompilerInstance().getASTContext();
    auto Canonical = [&](StringRef Name) {
      return Name.empty() ? "" : SourceFileSystem::canonicalName(Name, Store);
    };
    Result.Functions = findFunctionSpans(Context, !Result.Errors.empty());
    for (FunctionSpan &Function : Result.Functions)
      Function.File = Canonical(Function.File);
    Result.Report = runChecks(Context, Options);
    mapPaths(*Result.Report, Canonical);
  }

  const tidy::ClangTidyOptions &Options;
};

class ProbeAction : public Watched<PreprocessOnlyAction> {
public:
  ProbeAction(SourceFileSystem &Files, SourceStore &Store, ParseResult &Result,
              llvm::StringSet<> &Defined)
      : Watched(Files, Store, Result), Defined(Defined) {}

private:
  void ExecuteAction() override {
    Watched::ExecuteAction();
    for (const auto &Macro : getCompilerInstance().getPreprocessor().macros())
      if (Macro.first->hadMacroDefinition())
        Defined.insert(Macro.first->getName());
  }

  llvm::StringSet<> &Defined;
};

class PrecompileAction : public ASTFrontendAction {
public:
  explicit PrecompileAction(std::shared_ptr<PCHBuffer> Output)
      : Output(std::move(Output)) {}

private:
  TranslationUnitKind getTranslationUnitKind() override { return TU_Prefix; }

  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &Compiler,
                                                 StringRef) override {
    return std::make_unique<PCHGenerator>(
        Compiler.getPreprocessor(), Compiler.getModuleCache(),
        SourceFileSystem::PreludeFile, "", Output,
#if LLVM_VERSION_MAJOR >= 21
        Compiler.getCodeGenOpts(),
#endif
        Compiler.getFrontendOpts().ModuleFileExtensions,
        /*AllowASTWithErrors=*/false, /*IncludeTimestamps=*/false);
  }

  std::shared_ptr<PCHBuffer> Output;
};

void runClang(std::vector<std::string> Command,
              std::unique_ptr<FrontendAction> Action, SourceFileSystem &Files,
              SourceStore &Store, ParseResult &Result) {
  auto Manager =
      llvm::makeIntrusiveRefCnt<FileManager>(FileSystemOptions(), &Files);
  ErrorCollector Errors(Result.Errors, Store);
  tooling::ToolInvocation Invocation(std::move(Command), std::move(Action),
                                     Manager.get());
  Invocation.setDiagnosticConsumer(&Errors);
  Invocation.run();
}

} // namespace

bool Visibility::shows(const std::string &File, unsigned Line) const {
  auto Lines = Files.find(File);
  return Lines != Files.end() && Line < Lines->second.size() &&
         Lines->second[Line];
}

void Visibility::add(const Visibility &Other) {
  for (const auto &[File, Lines] : Other.Files)
    Files[File] |= Lines;
}

ParseResult parse(ParseContext &Context, const Configuration &Config,
                  const tidy::ClangTidyOptions &Options) {
  auto Files = llvm::makeIntrusiveRefCnt<SourceFileSystem>(
      Context, Config, /*DirectivesOnly=*/false);
  SourceStore &Store = Context.Space.store();
  ParseResult Result;
  runClang(clangCommand(Context.Space, Context.Parsed, Config,
                        PreludeForm::Precompiled),
           std::make_unique<CheckAction>(*Files, Store, Result, Options),
           *Files, Store, Result);
  if (llvm::any_of(Result.Errors,
                   [](const ParseError &Each) { return Each.IsFlag; }))
    Result.Report.reset();
  return Result;
}

std::string precompilePrelude(Workspace &Space) {
  Unit Empty{SourceFileSystem::EmptyFile.str()};
  ParseContext Context{Space, Empty};
  Configuration Config;
  auto Files = llvm::makeIntrusiveRefCnt<SourceFileSystem>(
      Context, Config, /*DirectivesOnly=*/false);
  auto Output = std::make_shared<PCHBuffer>();
  ParseResult Result;
  runClang(preludeCommand(Space), std::make_unique<PrecompileAction>(Output),
           *Files, Space.store(), Result);
  if (!Output->IsComplete || !Result.Errors.empty())
    return "";
  return {Output->Data.begin(), Output->Data.end()};
}

ProbeResult probe(ParseContext &Context, const Configuration &Config) {
  auto Files = llvm::makeIntrusiveRefCnt<SourceFileSystem>(
      Context, Config, /*DirectivesOnly=*/true);
  SourceStore &Store = Context.Space.store();
  ParseResult Seen;
  ProbeResult Result;
  runClang(
      clangCommand(Context.Space, Context.Parsed, Config, PreludeForm::Source),
      std::make_unique<ProbeAction>(*Files, Store, Seen, Result.Defined),
      *Files, Store, Seen);
  Result.Visible = std::move(Seen.Visible);
  Result.ErrorDirectives = llvm::count_if(
      Seen.Errors, [](const ParseError &Each) { return Each.IsDirective; });
  return Result;
}

} // namespace warplint
