#include "IR/Printer.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/bit.h"
#include "llvm/Support/raw_ostream.h"

namespace warplint::ir {
namespace {

constexpr const char *TypeNames[] = {"void", "bool", "i8",  "u8",  "i16",
                                     "u16",  "i32",  "u32", "i64", "u64",
                                     "f32",  "f64",  "ptr"};
static_assert(std::size(TypeNames) == size_t(Type::Ptr) + 1);

constexpr const char *OpNames[] = {
    "const",    "undef",    "param",  "special", "slot",     "global",
    "function", "add",      "sub",    "mul",     "div",      "rem",
    "and",      "or",       "xor",    "shl",     "shr",      "min",
    "max",      "eq",       "ne",     "lt",      "le",       "offset",
    "convert",  "bitcast",  "math",   "phi",     "opaque",   "free",
    "load",     "store",    "copy",   "zero",    "clobber",  "atomic",
    "scratch",  "transfer", "fence",  "call",    "external", "collective",
    "launch",   "jump",     "branch", "return",  "exit",     "trap"};
static_assert(std::size(OpNames) == size_t(Op::Trap) + 1);

class Printer {
public:
  Printer(llvm::raw_ostream &Out, const Module &M, const Function &F)
      : Out(Out), M(M), F(F), Self(M.Signatures[F.Frames[0].Callee]),
        Number(F.Values.size()) {
    unsigned Next = 0;
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId) {
      if (I.Ty != Type::Void)
        Number[Id] = Next++;
    });
  }

  void run(Annotator Annotate) {
    Out << (Self.IsKernel ? "kernel " : "function ") << Self.Name << '\n';
    F.forEachInstr([&](ValueId Id, const Instr &I, BlockId Where) {
      if (Id == F.Blocks[Where].Body.front())
        Out << 'b' << Where << ":\n";
      Out << "  ";
      if (I.Ty != Type::Void)
        Out << '%' << Number[Id] << ':' << TypeNames[unsigned(I.Ty)] << " = ";
      if (I.Code == Op::Collective)
        Out << M.Sites[I.Imm].Name;
      else
        Out << OpNames[unsigned(I.Code)];
      for (ValueId Operand : I.Operands)
        printOperand(Operand);
      if (Id == F.Blocks[Where].Body.back())
        for (BlockId Succ : F.Blocks[Where].Succs)
          Out << " b" << Succ;
      if (std::string Comment = Annotate(Id); !Comment.empty())
        Out << " ; " << Comment;
      Out << '\n';
    });
  }

private:
  void printOperand(ValueId Id) {
    static constexpr const char *Specials[] = {"threadIdx.", "blockIdx.",
                                               "blockDim.", "gridDim."};
    const Instr &I = F[Id];
    Out << ' ';
    if (!I.isFloating())
      Out << '%' << Number[Id];
    else if (I.Code == Op::Const && isFloat(I.Ty))
      Out << llvm::bit_cast<double>(convert(Type::F64, I.Ty, I.Imm));
    else if (I.Code == Op::Const)
      Out << int64_t(I.Imm);
    else if (I.Code == Op::Param)
      Out << Self.Parameters[I.Imm].Name;
    else if (I.Code == Op::Special && Special(I.Imm) == Special::Lane)
      Out << "lane";
    else if (I.Code == Op::Special)
      Out << Specials[unsigned(vectorOf(Special(I.Imm)))]
          << "xyz"[axisOf(Special(I.Imm))];
    else if (I.Code == Op::Slot)
      Out << "&local" << I.Imm;
    else if (I.Code == Op::Global)
      Out << '&' << M.Globals[I.Imm].Name;
    else if (I.Code == Op::Function)
      Out << '&' << M.Signatures[I.Imm].Name;
    else
      Out << "undef";
  }

  llvm::raw_ostream &Out;
  const Module &M;
  const Function &F;
  const Signature &Self;
  std::vector<unsigned> Number;
};

} // namespace

void print(llvm::raw_ostream &Out, const Module &M, const Function &F,
           Annotator Annotate) {
  Printer(Out, M, F).run(Annotate);
}

} // namespace warplint::ir
