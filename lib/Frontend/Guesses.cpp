#include "Frontend/Guesses.h"
#include "clang/AST/Attr.h"
#include "clang/AST/Decl.h"

using namespace clang;

namespace warplint {

using ir::GuessSet;

constexpr llvm::StringLiteral Prefix = "warplint guess ";

void addGuess(FunctionDecl &Instance, unsigned Number) {
  assert(Number < 64 && "a set has no bit for it");
  Instance.addAttr(AnnotateAttr::CreateImplicit(
      Instance.getASTContext(), (Prefix + Twine(Number)).str(), nullptr, 0));
}

GuessSet guessesOf(const FunctionDecl *Function) {
  GuessSet Guesses = 0;
  for (const auto *Mark : Function->specific_attrs<AnnotateAttr>()) {
    StringRef Text = Mark->getAnnotation();
    if (unsigned Number = 0; Mark->isImplicit() && Text.consume_front(Prefix) &&
                             !Text.getAsInteger(10, Number))
      Guesses |= GuessSet(1) << Number;
  }
  return Guesses;
}

constexpr llvm::StringLiteral PassedOver = "warplint passed over";

void markPassedOver(FunctionDecl &Instance) {
  Instance.addAttr(AnnotateAttr::CreateImplicit(Instance.getASTContext(),
                                                PassedOver, nullptr, 0));
}

bool isPassedOver(const FunctionDecl *Function) {
  return !Function->hasBody() &&
         llvm::any_of(Function->specific_attrs<AnnotateAttr>(),
                      [](const AnnotateAttr *Mark) {
                        return Mark->getAnnotation() == PassedOver;
                      });
}

} // namespace warplint
