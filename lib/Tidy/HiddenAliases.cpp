#include "Tidy/HiddenAliases.h"
#include "clang-tidy/NoLintDirectiveHandler.h"
#include "clang/Tooling/Core/Diagnostic.h"
#include "llvm/Config/llvm-config.h"

using namespace clang;

namespace warplint {
namespace {

/// clang-tidy reads NOLINT comments only for a diagnostic that is being issued.
struct NoLintReader final : DiagnosticConsumer {
  void HandleDiagnostic(DiagnosticsEngine::Level Level,
                        const Diagnostic &Issued) override {
    llvm::SmallVector<tooling::Diagnostic, 0> Errors;
    IsHidden |= Comments.shouldSuppress(Level, Issued, Check, Errors,
                                        /*AllowIO=*/true,
                                        /*EnableNoLintBlocks=*/true);
  }

  tidy::NoLintDirectiveHandler Comments;
  StringRef Check;
  bool IsHidden = false;
};

} // namespace

bool hasHiddenAlias(const Finding &Found, SourceManager &Sources) {
  NoLintReader Reader;
#if LLVM_VERSION_MAJOR >= 21
  DiagnosticOptions Options;
#else
  auto Options = llvm::makeIntrusiveRefCnt<DiagnosticOptions>();
#endif
  DiagnosticsEngine Engine(llvm::makeIntrusiveRefCnt<DiagnosticIDs>(), Options,
                           &Reader, /*ShouldOwnClient=*/false);
  Engine.setSourceManager(&Sources);
  unsigned Id = Engine.getCustomDiagID(DiagnosticsEngine::Warning, "alias");
  for (const Alias &Other : Found.Aliases) {
    Reader.Check = Other.Check;
    Engine.Report(SourceLocation::getFromRawEncoding(Other.Where.Handle), Id);
  }
  return Reader.IsHidden;
}

} // namespace warplint
