// Breaks a valid function in one way after another, and prints what the
// verifier says of each.

#include "IR/Builder.h"
#include "IR/Verifier.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include "llvm/Support/raw_ostream.h"

using namespace warplint::ir;

constexpr BlockId Entry = 0, Arm = 1, Join = 2;

/// `x = 1; if (threadIdx.x < 16) x = f(); return x;`
static Function makeValid() {
  Builder B;
  ValueId Local = B.slot(4);
  B.store(Local, B.constant(Type::I32, 1));
  BlockId Then = B.newBlock(), After = B.newBlock();
  B.branch(B.arithmetic(Op::Lt, B.special(Special::ThreadX),
                        B.constant(Type::U32, 16)),
           Then, After);
  B.enter(Then);
  B.store(Local, B.emit(Op::Call, Type::I32, {}));
  B.enter(After);
  B.leave(Op::Return, B.load(Type::I32, Local));
  return B.finish();
}

static void check(const char *Name, llvm::function_ref<void(Function &)> Break,
                  Stage At = Stage::Lowered) {
  Function F = makeValid();
  Break(F);
  llvm::outs() << Name << ": " << findDefect(F, At).value_or("valid") << '\n';
}

static Instr &first(Function &F, BlockId Where) {
  return F[F.Blocks[Where].Body.front()];
}
static Instr &last(Function &F, BlockId Where) {
  return F[F.Blocks[Where].Body.back()];
}

int main() {
  check("untouched", [](Function &) {});
  check("entry", [](Function &F) { F.Blocks[Entry].Preds.push_back(Join); });
  check("empty", [](Function &F) { F.Blocks[Arm].Body.clear(); });
  check("open", [](Function &F) { F.Blocks[Arm].Body.pop_back(); });
  check("twice",
        [](Function &F) { F.Blocks[Join].Body[0] = F.Blocks[Arm].Body[0]; });
  check("constant", [](Function &F) { first(F, Arm).Code = Op::Const; });
  check("late phi", [](Function &F) {
    auto &Body = F.Blocks[Join].Body;
    Body.insert(Body.begin(), F.add({Op::Free, Type::I32}));
  });
  check("short phi", [](Function &F) { first(F, Join).Operands.pop_back(); });
  check("successors", [](Function &F) { F.Blocks[Entry].Succs.pop_back(); });
  check("edge", [](Function &F) { F.Blocks[Join].Preds.pop_back(); });
  check("operands", [](Function &F) { first(F, Entry).Operands.pop_back(); });
  check("dangling", [](Function &F) {
    ValueId Nowhere = F.add({Op::Free, Type::I32});
    last(F, Join).Operands = {Nowhere};
  });
  check("condition", [](Function &F) { first(F, Entry).Ty = Type::I32; });
  check("frame", [](Function &) {}, Stage::Flattened);
  check("call", [](Function &F) { F.Frames.emplace_back(); }, Stage::Flattened);
}
