// Takes the place of clangd's remote index client, and so of gRPC and protobuf.

#include "llvm/Support/raw_ostream.h"
#include <memory>

namespace clang::clangd::remote {

// clangd declares a pointer to its SymbolIndex, whose header is not installed.
// The result is always null, so its type does not matter.
std::unique_ptr<char> getClient(llvm::StringRef Address, llvm::StringRef) {
  llvm::errs() << "warplint-clangd: cannot use the remote index at " << Address
               << ": this build has no gRPC\n";
  return nullptr;
}

} // namespace clang::clangd::remote
