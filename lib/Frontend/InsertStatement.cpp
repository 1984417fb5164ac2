#include "Frontend/InsertStatement.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "clang/Lex/Lexer.h"

using namespace clang;

namespace warplint {

static bool holds(const Stmt *S, ir::SourceRef Position,
                  const SourceManager &Sources) {
  if (!S || !Position || S->getSourceRange().isInvalid())
    return false;
  CharSourceRange Range = Sources.getExpansionRange(S->getSourceRange());
  return Sources.isPointWithin(
      Sources.getExpansionLoc(SourceLocation::getFromRawEncoding(Position)),
      Range.getBegin(), Range.getEnd());
}

std::optional<ir::Edit> editToInsert(const FunctionDecl *Function,
                                     const Insertion &Wanted) {
  if (Function->isTemplated() || Function->isTemplateInstantiation())
    return std::nullopt;
  const SourceManager &Sources = Function->getASTContext().getSourceManager();
  const Stmt *Found = nullptr;
  for (const Stmt *Outer = Function->getBody(); Outer && !isa<Expr>(Outer);) {
    auto Inner = llvm::find_if(Outer->children(), [&](const Stmt *Each) {
      return holds(Each, Wanted.Before, Sources);
    });
    if (Inner == Outer->child_end())
      break;
    if (isa<CompoundStmt>(Outer) && Outer->getBeginLoc().isFileID())
      Found = *Inner;
    Outer = *Inner;
  }
  if (!Found || isa<SwitchCase, LabelStmt>(Found) ||
      holds(Found, Wanted.Outside, Sources))
    return std::nullopt;
  SourceLocation Begin = Sources.getExpansionLoc(Found->getBeginLoc());
  StringRef Indentation = Lexer::getIndentationForLine(Begin, Sources);
  bool StartsLine =
      Sources.getSpellingColumnNumber(Begin) == Indentation.size() + 1;
  // A pragma needs its line to itself.
  if (!StartsLine && isa<AttributedStmt>(Found))
    return std::nullopt;
  return ir::Edit{Begin.getRawEncoding(), 0,
                  Wanted.Text.str() +
                      (StartsLine ? "\n" + Indentation.str() : " ")};
}

} // namespace warplint
