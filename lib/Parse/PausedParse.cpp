#include "Parse/PausedParse.h"
#include "Model/StageTimer.h"
#include "Parse/ClangCommand.h"
#include "Parse/LiveInstantiator.h"
#include "Parse/ParseWatchers.h"
#include "Parse/SharedObjects.h"
#include "Project/IncludeResolver.h"
#include "Scan/LeadingIncludes.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Basic/Stack.h"
#include "clang/Driver/CreateInvocationFromArgs.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Parse/Parser.h"
#include "llvm/Support/BuryPointer.h"
#include "llvm/Support/Path.h"

using namespace clang;

namespace warplint {
namespace {

class InstantiatingAction : public ASTFrontendAction {
public:
  InstantiatingAction(const ParseContext &Context, ParseResult &Result)
      : Context(Context), Result(Result) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    return makeLiveInstantiator(Context.Space.settings().Instantiates,
                                Context.Parsed, Result.LackedClasses);
  }

  const ParseContext &Context;
  ParseResult &Result;
};

/// Notices the macros whose value tells a shared start from a file's own.
class IncluderMacroWatcher : public PPCallbacks {
public:
  explicit IncluderMacroWatcher(bool &Noticed) : Noticed(Noticed) {}

  void MacroExpands(const clang::Token &Name, const clang::MacroDefinition &,
                    SourceRange, const MacroArgs *) override {
    const IdentifierInfo *Macro = Name.getIdentifierInfo();
    Noticed |=
        Macro->isStr("__INCLUDE_LEVEL__") || Macro->isStr("__BASE_FILE__");
  }

private:
  bool &Noticed;
};

/// It exists only in the store, in the units' folder, so that its includes are
/// looked up as theirs are.
Unit sharedStartOf(const Unit &Like) {
  return {joinPath(llvm::sys::path::parent_path(Like.Path), "(shared start)"),
          Like.Flags};
}

} // namespace

/// Clang reads the shared start as a forced include of a dummy main file. At
/// the end of that file, the real one takes its place.
class PausedParse::Session {
public:
  Session(Workspace &Space, const Unit &Like, ArrayRef<std::string> Includes,
          Configuration Config)
      : Store(Space.store()), Start(sharedStartOf(Like)),
        Count(Includes.size()), Context{Space, Start},
        Config(std::move(Config)), Errors(Result.Errors, Store) {
    std::string Text;
    for (const std::string &Name : Includes)
      Text += "#include " + Name + "\n";
    Store.substitute(Start.Path, Text);
  }

  const std::string &startPath() const { return Start.Path; }

  /// Whether it came to rest between two declarations, with nothing amiss that
  /// could have reached into what follows.
  bool parseHeaders() {
    if (!startClang())
      return false;
    SourceManager &Sources = Compiler->getSourceManager();
    SourceLocation Pause =
        Sources.getLocForStartOfFile(Sources.getMainFileID());
    while (Syntax->getCurToken().getLocation() != Pause)
      if (!parseDeclaration())
        return false;
    while (Syntax->getCurToken().is(tok::semi))
      Syntax->ConsumeToken();
    return !AskedForIncluder &&
           llvm::none_of(Result.Errors, [&](const ParseError &Each) {
             return Each.IsSyntax || Each.IsFatal || Each.File == Start.Path;
           });
  }

  /// Which of several headers is meant may depend on the includer's words.
  bool infersAsFor(const ParseContext &Real) const {
    return llvm::all_of(Context.Inferred, [&](const InferredInclude &Each) {
      return Each.Includer != Start.Path ||
             inferInclude(Real.Space, Each.Name, Real.Parsed.Path,
                          Real.Parsed.Path, Each.PreferVendored)
                     .value_or("") == Each.Found;
    });
  }

  std::optional<ParseResult> parseRest(ParseContext &Real,
                                       const tidy::ClangTidyOptions &Options,
                                       CheckFilter IsWorthChecking) {
    if (!enterMainFile(Real.Parsed.Path))
      return std::nullopt;
    Start.OwnedHeaders = Real.Parsed.OwnedHeaders;
    Syntax->ConsumeToken();
    while (parseDeclaration()) {
    }
    Compiler->getASTConsumer().HandleTranslationUnit(Compiler->getASTContext());
    Watcher->finish();
    Result.Visible.Files.erase(Start.Path);
    for (InferredInclude Each : Context.Inferred) {
      if (Each.Includer == Start.Path)
        Each.Includer = Real.Parsed.Path;
      Real.Inferred.insert(std::move(Each));
    }
    examine(Compiler->getASTContext(), *Files, Store, Options, Result,
            IsWorthChecking);
    return std::move(Result);
  }

private:
  bool startClang() {
    noteBottomOfStack();
    Unit Dummy{SourceFileSystem::PauseFile.str(), Start.Flags};
    Dummy.Flags.ForcedIncludes.push_back(Start.Path);
    std::vector<std::string> Command =
        clangCommand(Context.Space, Dummy, Config, PreludeForm::Precompiled);
    SmallVector<const char *> Arguments;
    for (const std::string &Argument : Command)
      Arguments.push_back(Argument.c_str());
    Files = llvm::makeIntrusiveRefCnt<SourceFileSystem>(
        Context, Config, /*DirectivesOnly=*/false);
    DiagnosticOptions Plain;
    std::shared_ptr<CompilerInvocation> Invocation = createInvocation(
        Arguments, {CompilerInstance::createDiagnostics(
                        *Files, Plain, &Errors, /*ShouldOwnClient=*/false),
                    Files});
    if (!Invocation || !Result.Errors.empty())
      return false;

    Compiler.emplace(std::move(Invocation));
    Compiler->setVirtualFileSystem(Files);
    Compiler->createDiagnostics(&Errors, /*ShouldOwnClient=*/false);
    if (!Compiler->createTarget() ||
        !Action.BeginSourceFile(*Compiler,
                                Compiler->getFrontendOpts().Inputs.front()))
      return false;
    Preprocessor &Lexing = Compiler->getPreprocessor();
    Watcher = &PreprocessorWatcher::watch(Lexing, *Files, Store, Result);
    Lexing.addPPCallbacks(
        std::make_unique<IncluderMacroWatcher>(AskedForIncluder));
    Lexing.setTokenWatcher([this](const clang::Token &) {
      admitSharedObjects(*Compiler, Result.Errors);
    });
    Compiler->createSema(TU_Complete, nullptr);
    Syntax = std::make_unique<Parser>(Lexing, Compiler->getSema(),
                                      /*SkipFunctionBodies=*/false);
    Lexing.EnterMainSourceFile();
    if (ExternalASTSource *Prelude =
            Compiler->getASTContext().getExternalSource())
      Prelude->StartTranslationUnit(&Compiler->getASTConsumer());
    Syntax->Initialize();
    Compiler->getSema().ActOnStartOfTranslationUnit();
    return true;
  }

  /// False at the end of the unit.
  bool parseDeclaration() {
    Parser::DeclGroupPtrTy Parsed;
    auto Imports = Sema::ModuleImportState::NotACXX20Module;
    if (Syntax->ParseTopLevelDecl(Parsed, Imports))
      return false;
    if (Parsed)
      Compiler->getASTConsumer().HandleTopLevelDecl(Parsed.get());
    return true;
  }

  bool enterMainFile(const std::string &Path) {
    Config.Repairs[Path] = {
        blankLeadingIncludes(Store.get(Path).code(), Count)};
    OptionalFileEntryRef File =
        Compiler->getFileManager().getOptionalFileRef(Path);
    if (!File)
      return false;
    SourceManager &Sources = Compiler->getSourceManager();
    Sources.setMainFileID(Sources.createFileID(*File, {}, SrcMgr::C_User));
    Preprocessor &Lexing = Compiler->getPreprocessor();
    return !Lexing.EnterSourceFile(Sources.getMainFileID(), nullptr, {});
  }

  SourceStore &Store;
  Unit Start;
  /// Of the includes.
  const size_t Count;
  ParseContext Context;
  Configuration Config;
  ParseResult Result;
  ErrorCollector Errors;
  IntrusiveRefCntPtr<SourceFileSystem> Files;
  std::optional<CompilerInstance> Compiler;
  InstantiatingAction Action{Context, Result};
  PreprocessorWatcher *Watcher = nullptr;
  std::unique_ptr<Parser> Syntax;
  bool AskedForIncluder = false;
};

PausedParse::PausedParse(Workspace &Space, const Unit &Like,
                         ArrayRef<std::string> Includes,
                         const Configuration &Config)
    : Config(Config),
      Paused(std::make_unique<Session>(Space, Like, Includes, Config)) {
  StageTimer Timer("parse");
  bool IsAtRest = false;
  Inputs =
      Space.store().pathsUsedBy([&] { IsAtRest = Paused->parseHeaders(); });
  Inputs.erase(Paused->startPath());
  if (!IsAtRest)
    llvm::BuryPointer(std::move(Paused));
}

PausedParse::PausedParse(PausedParse &&) noexcept = default;

// Clang cannot be taken down halfway, and the process is soon to end.
PausedParse::~PausedParse() { llvm::BuryPointer(std::move(Paused)); }

std::optional<ParseResult>
PausedParse::resume(ParseContext &Context, const Configuration &Requested,
                    const tidy::ClangTidyOptions &Options,
                    CheckFilter IsWorthChecking) {
  // With the real headers, only a unit that owns one overrules its pragma.
  auto ClaimsToBeSystem = [&](const std::string &Header) {
    return Config.Headers == HeaderSet::Real &&
           StringRef(Context.Space.store().get(Header).text())
               .contains("system_header");
  };
  // A header may include the unit itself.
  if (!Paused || !Requested.isPlain() ||
      llvm::any_of(Context.Parsed.OwnedHeaders, ClaimsToBeSystem) ||
      !Config.hasSettingsOf(Requested) || Inputs.count(Context.Parsed.Path) ||
      !Paused->infersAsFor(Context))
    return std::nullopt;
  // Asking makes them inputs of this unit.
  Context.Space.store().isUnchanged(Inputs);
  StageTimer Timer("parse");
  std::optional<ParseResult> Result =
      Paused->parseRest(Context, Options, IsWorthChecking);
  llvm::BuryPointer(std::move(Paused));
  return Result;
}

} // namespace warplint
