// Which memory each pointer may point into.

#ifndef WARPLINT_ANALYSIS_POINTERORIGINS_H
#define WARPLINT_ANALYSIS_POINTERORIGINS_H

#include "IR/IR.h"
#include "llvm/ADT/DenseSet.h"

namespace warplint {

struct Origin {
  enum SpaceBit : uint8_t {
    Local = 1,
    Shared = 2,
    /// Global memory for certain.
    Global = 4,
    /// Outside the function, in a space that it cannot know.
    Outside = 8,
  };
  static constexpr uint32_t Several = ir::None;

  /// Empty for a null pointer, and for what is no pointer.
  uint8_t Spaces = 0;
  uint32_t Object = Several;

  bool mayBe(unsigned Bits) const { return Spaces & Bits; }
  bool isOnly(unsigned Bits) const { return Spaces && !(Spaces & ~Bits); }
  /// Widens this to cover Other. Returns whether that changed it.
  bool absorb(Origin Other);
};

class OriginSet {
public:
  /// Returns whether the set grew.
  bool insert(Origin Added);
  bool mayAlias(Origin Other) const;

private:
  llvm::DenseSet<uint32_t> Objects;
  uint8_t AnySpaces = 0, WholeSpaces = 0;
};

/// By value.
std::vector<Origin> findPointerOrigins(const ir::Module &M,
                                       const ir::Function &F);

} // namespace warplint

#endif
