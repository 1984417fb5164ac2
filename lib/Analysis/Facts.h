// One flattened function with all that the dataflow knows of it.

#ifndef WARPLINT_ANALYSIS_FACTS_H
#define WARPLINT_ANALYSIS_FACTS_H

#include "Analysis/Uniformity.h"

namespace warplint {

struct FunctionFacts {
  FunctionFacts(const ir::Module &M, ir::Function Flat)
      : M(M), F(std::move(Flat)), Root(M.Signatures[F.Frames[0].Callee]),
        Flow(F), Origins(findPointerOrigins(M, F)),
        Uniform(findUniformity(M, F, Flow, Origins)) {}

  const ir::Site &siteOf(ir::ValueId Collective) const {
    assert(F[Collective].Code == ir::Op::Collective && "no collective");
    return M.Sites[F[Collective].Imm];
  }
  bool hasSite(ir::SiteKind Kind) const {
    bool Found = false;
    F.forEachInstr([&](ir::ValueId Id, const ir::Instr &I, ir::BlockId) {
      Found |= I.Code == ir::Op::Collective && siteOf(Id).Kind == Kind;
    });
    return Found;
  }
  /// The memory that a load or a write goes to.
  Origin accessed(ir::ValueId Access) const {
    assert(F[Access].accessesMemory() && "no access");
    return Origins[F[Access].Operands[0]];
  }
  /// Positions compare as the instructions stand in the layout.
  std::pair<ir::BlockId, size_t> positionOf(ir::ValueId Id) const {
    const std::vector<ir::ValueId> &Body = F.Blocks[Flow.BlockOf[Id]].Body;
    return {Flow.BlockOf[Id], llvm::find(Body, Id) - Body.begin()};
  }
  bool isLoopCounter(ir::ValueId Id) const {
    ir::BlockId Where = Flow.BlockOf[Id];
    return F[Id].Code == ir::Op::Phi && Flow.LoopOf[Where] != ir::None &&
           Flow.Loops[Flow.LoopOf[Where]].Header == Where;
  }
  /// The group of threads that reach an instruction together.
  Scope controlOf(ir::ValueId Id) const {
    return Uniform.OfBlock[Flow.BlockOf[Id]];
  }
  /// The uniformity if memory is taken to be settled, which proves nothing.
  const Uniformity &whenSettled() const {
    if (!Settled)
      Settled = findUniformity(M, F, Flow, Origins, Memories::AreSettled);
    return *Settled;
  }

  const ir::Module &M;
  const ir::Function F;
  const ir::Signature &Root;
  const ControlFlow Flow;
  const std::vector<Origin> Origins;
  const Uniformity Uniform;

private:
  mutable std::optional<Uniformity> Settled;
};

} // namespace warplint

#endif
