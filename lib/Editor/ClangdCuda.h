// Making clangd read CUDA as nvcc would.

#ifndef WARPLINT_EDITOR_CLANGDCUDA_H
#define WARPLINT_EDITOR_CLANGDCUDA_H

#include "Editor/Document.h"
#include "Parse/ClangCommand.h"

namespace warplint {

bool isCudaDocument(const Document &Open);

llvm::Expected<StandaloneCommand>
clangdCommandFor(const Document &Open, llvm::StringRef DatabaseDirectory);

/// Why clangd, given Command, lacks declarations that the real build has. Empty
/// if there is no reason to think so.
std::string doubtAbout(const Document &Open, const StandaloneCommand &Command);

/// clangd's diagnostics for a CUDA file, less those that say more about Clang
/// than about the code. If there is a Doubt, or trouble with a header, the
/// errors that this may explain shrink to one piece of information.
llvm::json::Array withoutSpuriousErrors(const llvm::json::Array &Diagnostics,
                                        llvm::StringRef Doubt);

} // namespace warplint

#endif
