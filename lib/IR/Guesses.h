// A kernel template that nothing instantiates is tried with a few guesses at
// its arguments. The signature of such an instantiation says which guesses led
// to it, in a last parameter that has no type and is never passed.

#ifndef WARPLINT_IR_GUESSES_H
#define WARPLINT_IR_GUESSES_H

#include "IR/IR.h"

namespace warplint {

/// One bit a guess. Empty for a function that the source itself asks for.
using GuessSet = uint64_t;

namespace ir {

inline GuessSet guessesOf(const Signature &Function) {
  if (Function.Parameters.empty() ||
      Function.Parameters.back().Ty != Type::Void)
    return 0;
  return Function.Parameters.back().Default.value_or(0);
}

inline void setGuesses(Signature &Function, GuessSet Guesses) {
  assert(!guessesOf(Function) && "the guesses are already set");
  Function.Parameters.push_back(
      {"", Type::Void, 0, /*FromTemplate=*/true, Guesses});
}

} // namespace ir
} // namespace warplint

#endif
