#include "Parse/RunChecks.h"
#include "Tidy/TidyChecks.h"
#include "clang-tidy/ClangTidyCheck.h"
#include "clang-tidy/ClangTidyModule.h"
#include <set>

using namespace clang;
using namespace clang::tidy;

namespace warplint {
namespace {

/// A diagnostics engine apart from the compiler's, which -w and fatal errors
/// would silence.
std::unique_ptr<DiagnosticsEngine> connectEngine(ClangTidyContext &Tidy,
                                                 DiagnosticConsumer &Consumer) {
  auto Options = std::make_unique<DiagnosticOptions>();
  auto Engine = std::make_unique<DiagnosticsEngine>(
      llvm::makeIntrusiveRefCnt<DiagnosticIDs>(), *Options, &Consumer,
      /*ShouldOwnClient=*/false);
  Tidy.setDiagnosticsEngine(std::move(Options), Engine.get());
  return Engine;
}

void keepShownFindings(std::vector<Finding> &Findings,
                       llvm::ArrayRef<ClangTidyError> Diagnostics,
                       const SourceManager &Sources) {
  std::set<std::tuple<StringRef, StringRef, unsigned>> Shown;
  for (const ClangTidyError &Diagnostic : Diagnostics)
    Shown.emplace(Diagnostic.DiagnosticName, Diagnostic.Message.FilePath,
                  Diagnostic.Message.FileOffset);
  llvm::erase_if(Findings, [&](const Finding &Found) {
    SourceLocation Where = Sources.getFileLoc(
        SourceLocation::getFromRawEncoding(Found.Where.Handle));
    return Where.isValid() &&
           !Shown.count({Found.Check, Sources.getFilename(Where),
                         Sources.getFileOffset(Where)});
  });
}

} // namespace

UnitReport runChecks(ASTContext &Context, const ClangTidyOptions &Options) {
  SourceManager &Sources = Context.getSourceManager();
  ClangTidyContext Tidy(std::make_unique<DefaultOptionsProvider>(
      ClangTidyGlobalOptions(), Options));
  ClangTidyDiagnosticConsumer Consumer(Tidy, nullptr,
                                       /*RemoveIncompatibleErrors=*/false);
  std::unique_ptr<DiagnosticsEngine> Engine = connectEngine(Tidy, Consumer);
  Tidy.setSourceManager(&Sources);
  Tidy.setCurrentFile(Sources.getBufferName(
      Sources.getLocForStartOfFile(Sources.getMainFileID())));
  Tidy.setASTContext(&Context);
  Consumer.BeginSourceFile(Context.getLangOpts(), nullptr);

  UnitReport Report;
  ClangTidyCheckFactories Factories;
  registerTidyChecks(Factories,
                     [&](const UnitReport &Whole) { Report = Whole; });
  auto Checks = Factories.createChecksForLanguage(&Tidy);
  ast_matchers::MatchFinder Finder;
  for (auto &Check : Checks)
    Check->registerMatchers(&Finder);
  // The checks match only the unit itself, so nothing needs a walk of the AST.
  Finder.match(*Context.getTranslationUnitDecl(), Context);

  Consumer.EndSourceFile();
  keepShownFindings(Report.Findings, Consumer.take(), Sources);
  return Report;
}

} // namespace warplint
