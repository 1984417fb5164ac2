// The IR as text, for tests and for debugging.

#ifndef WARPLINT_IR_PRINTER_H
#define WARPLINT_IR_PRINTER_H

#include "IR/IR.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/raw_ostream.h"

namespace warplint::ir {

/// Gives the comment for an instruction's line, or nothing.
using Annotator = llvm::function_ref<std::string(ValueId)>;

void print(llvm::raw_ostream &Out, const Module &M, const Function &F,
           Annotator Annotate);

} // namespace warplint::ir

#endif
