#include "Parse/Parse.h"
#include "Model/MapPaths.h"
#include "Model/StageTimer.h"
#include "Parse/ClangCommand.h"
#include "Parse/FillHoles.h"
#include "Parse/LiveInstantiator.h"
#include "Parse/ParseWatchers.h"
#include "Parse/RunChecks.h"
#include "Parse/SharedObjects.h"
#include "Parse/VoidArithmetic.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendActions.h"
#include "clang/Frontend/MultiplexConsumer.h"
#include "clang/Lex/Preprocessor.h"
#include "clang/Serialization/ASTWriter.h"
#include "clang/Tooling/Tooling.h"

using namespace clang;

namespace warplint {
namespace {

/// Adds the watcher to one of Clang's actions.
template <typename Base> class Watched : public Base {
public:
  Watched(SourceFileSystem &Files, SourceStore &Store, ParseResult &Result)
      : Files(Files), Store(Store), Result(Result) {}

protected:
  void ExecuteAction() override {
    PreprocessorWatcher &Watcher = PreprocessorWatcher::watch(
        this->getCompilerInstance().getPreprocessor(), Files, Store, Result);
    Base::ExecuteAction();
    Watcher.finish();
  }

  SourceFileSystem &Files;
  SourceStore &Store;
  ParseResult &Result;
};

class CheckAction : public Watched<SyntaxOnlyAction> {
public:
  CheckAction(SourceFileSystem &Files, const ParseContext &Context,
              ParseResult &Result, const tidy::ClangTidyOptions &Options,
              const Configuration &Config, CheckFilter IsWorthChecking)
      : Watched(Files, Context.Space.store(), Result), Options(Options),
        Context(Context), Config(Config), IsWorthChecking(IsWorthChecking) {}

private:
  std::unique_ptr<ASTConsumer> CreateASTConsumer(CompilerInstance &,
                                                 StringRef) override {
    std::unique_ptr<ASTConsumer> Instantiator =
        makeLiveInstantiator(Context.Space.settings().Instantiates,
                             Context.Parsed, Result.LackedClasses);
    if (Config.Holes.empty())
      return Instantiator;
    std::vector<std::unique_ptr<ASTConsumer>> Consumers;
    Consumers.push_back(makeConstantHider());
    Consumers.push_back(std::move(Instantiator));
    return std::make_unique<MultiplexConsumer>(std::move(Consumers));
  }

  void ExecuteAction() override {
    Preprocessor &Lexing = getCompilerInstance().getPreprocessor();
    Lexing.setTokenWatcher([&](const clang::Token &Lexed) {
      admitSharedObjects(getCompilerInstance(), Result.Errors);
      markVoidOperator(Lexing, Lexed, Config.VoidOperators, Store);
    });
    Watched::ExecuteAction();
    examine(getCompilerInstance().getASTContext(), Files, Store, Options,
            Result, IsWorthChecking);
  }

  const tidy::ClangTidyOptions &Options;
  const ParseContext &Context;
  const Configuration &Config;
  CheckFilter IsWorthChecking;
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
        SourceFileSystem::PreludeFile, "", Output, Compiler.getCodeGenOpts(),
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

void examine(ASTContext &Context, SourceFileSystem &Files, SourceStore &Store,
             const tidy::ClangTidyOptions &Options, ParseResult &Result,
             CheckFilter IsWorthChecking) {
  auto Canonical = [&](StringRef Name) {
    return Name.empty() ? "" : SourceFileSystem::canonicalName(Name, Store);
  };
  bool HasHoles = Context.Idents.find(UnknownTypeName) != Context.Idents.end();
  // What fills a hole need not meet them, and they drop no code.
  if (HasHoles)
    llvm::erase_if(Result.Errors, [](const ParseError &Each) {
      return StringRef(Each.Message).starts_with("static assertion");
    });
  Result.Functions =
      findFunctionSpans(Context, HasHoles || !Result.Errors.empty());
  for (FunctionSpan &Function : Result.Functions)
    Function.File = Canonical(Function.File);
  if (!Result.Errors.empty())
    for (const auto &Name : Context.Idents)
      if (Name.second->hadMacroDefinition())
        Result.Macros.insert(Name.first());
  Result.Report.emplace();
  if (IsWorthChecking && !IsWorthChecking(Result))
    return;
  Files.restoreHoles();
  Result.Report = runChecks(Context, Options);
  mapPaths(*Result.Report, Canonical);
}

ParseResult parse(ParseContext &Context, const Configuration &Config,
                  const tidy::ClangTidyOptions &Options,
                  CheckFilter IsWorthChecking) {
  StageTimer Timer("parse");
  auto Files = llvm::makeIntrusiveRefCnt<SourceFileSystem>(
      Context, Config, /*DirectivesOnly=*/false);
  SourceStore &Store = Context.Space.store();
  ParseResult Result;
  runClang(clangCommand(Context.Space, Context.Parsed, Config,
                        PreludeForm::Precompiled),
           std::make_unique<CheckAction>(*Files, Context, Result, Options,
                                         Config, IsWorthChecking),
           *Files, Store, Result);
  if (!Config.Holes.empty())
    nameHolesIn(Config.Holes, Result.Errors);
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
  StageTimer Timer("probe");
  auto Files = llvm::makeIntrusiveRefCnt<SourceFileSystem>(
      Context, Config, /*DirectivesOnly=*/true);
  SourceStore &Store = Context.Space.store();
  ParseResult Preprocessed;
  ProbeResult Result;
  runClang(
      clangCommand(Context.Space, Context.Parsed, Config, PreludeForm::Source),
      std::make_unique<ProbeAction>(*Files, Store, Preprocessed,
                                    Result.Defined),
      *Files, Store, Preprocessed);
  Result.Visible = std::move(Preprocessed.Visible);
  Result.ErrorDirectives =
      llvm::count_if(Preprocessed.Errors,
                     [](const ParseError &Each) { return Each.IsDirective; });
  return Result;
}

} // namespace warplint
