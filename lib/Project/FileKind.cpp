#include "Project/FileKind.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/Path.h"

using namespace llvm;

namespace warplint {

FileKind kindOfFile(StringRef Path) {
  std::string Extension = sys::path::extension(Path).lower();
  auto IsOneOf = [&](std::initializer_list<StringRef> Extensions) {
    return is_contained(Extensions, Extension);
  };
  if (Extension == ".cu")
    return FileKind::Cuda;
  if (Extension == ".cuh")
    return FileKind::CudaHeader;
  if (IsOneOf({".h", ".hh", ".hpp", ".hxx", ".h++", ".inl", ".inc", ".ipp",
               ".tpp", ".tcc", ".hu"}))
    return FileKind::Header;
  if (IsOneOf({".cpp", ".cc", ".cxx", ".c"}))
    return FileKind::Cxx;
  return FileKind::Other;
}

} // namespace warplint
