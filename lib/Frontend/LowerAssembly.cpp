// Inline PTX: the primitives and the special registers in it are understood,
// and so are the places of plain accesses to shared memory. Every other output
// is an opaque value of the inputs, and what else it writes to memory is
// forgotten.

#include "Frontend/Lowering.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Config/llvm-config.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;
using ir::SiteKind;

class Lowering::Assembly {
public:
  Assembly(Lowering &Owner, const GCCAsmStmt *Asm)
      : Owner(Owner), B(Owner.B), Asm(Asm) {}

  void run() {
#if LLVM_VERSION_MAJOR >= 21
    std::string Text = Asm->getAsmString();
#else
    std::string Text = Asm->getAsmString()->getString().str();
#endif
    unsigned Outputs = Asm->getNumOutputs();
    llvm::SmallVector<ValueId> Places;
    for (unsigned At = 0; At < Outputs; ++At) {
      Places.push_back(Owner.address(Asm->getOutputExpr(At)));
      if (Asm->isOutputPlusConstraint(At))
        addInput(At,
                 B.load(Owner.scalarAt(Asm->getOutputExpr(At)), Places.back()));
    }
    for (unsigned At = 0; At < Asm->getNumInputs(); ++At)
      addInput(Outputs + At, Owner.value(Asm->getInputExpr(At)));

    HasBranches =
        StringRef(Text).contains("bra ") || StringRef(Text).contains("bra.");
    for (StringRef Statement : llvm::split(Text, ';'))
      instruction(skipToOpcode(Statement));

    for (unsigned At = 0; At < Outputs; ++At)
      B.store(Places[At], B.convert(read("%" + std::to_string(At)),
                                    Owner.scalarAt(Asm->getOutputExpr(At))));
  }

private:
  /// Drops the braces, comments and labels before an instruction.
  static StringRef skipToOpcode(StringRef Text) {
    for (;;) {
      Text = Text.ltrim("{} \t\r\n");
      StringRef AfterName = Text.drop_while([](char C) {
        return llvm::isAlnum(C) || StringRef("_$%=").contains(C);
      });
      if (Text.starts_with("//"))
        Text = Text.split('\n').second;
      else if (Text.starts_with("/*"))
        Text = Text.split("*/").second;
      else if (AfterName.starts_with(":"))
        Text = AfterName.drop_front();
      else
        return Text;
    }
  }

  void addInput(unsigned Number, ValueId Given) {
    Registers["%" + std::to_string(Number)] = Given;
    Inputs.push_back(Given);
  }

  ValueId unknown() {
    return Owner.opaque(
        ir::Type::U32, Inputs, B.Loc,
        Asm->isVolatile() || Inputs.empty() || SawUnknownRegister ? ir::Varying
                                                                  : 0);
  }

  ValueId read(StringRef Operand) {
    if (auto Entry = Registers.find(Operand); Entry != Registers.end())
      return Entry->second;
    if (int64_t Number = 0; !Operand.rtrim("uU").getAsInteger(0, Number))
      return B.constant(ir::Type::U32, Number);
    ValueId Special = Owner.specialRegister(Operand.ltrim('%'));
    return Special == None ? unknown() : Special;
  }

  static const ir::Primitive *findRow(StringRef Opcode) {
    for (;; Opcode = Opcode.rsplit('.').first)
      if (const ir::Primitive *Row = ir::findPrimitive(ir::Family::Ptx, Opcode);
          Row || !Opcode.contains('.'))
        return Row;
  }

  static bool writesMemory(StringRef Opcode) {
    static constexpr llvm::StringLiteral Writers[] = {
        "st", "stmatrix", "atom", "red", "cp", "multimem", "wmma"};
    return llvm::is_contained(Writers, Opcode.split('.').first) &&
           !Opcode.contains("prefetch") &&
           !Opcode.contains("mbarrier.arrive") && !Opcode.contains(".ld") &&
           !Opcode.contains(".load");
  }

  /// Whether it reads as a lock or the wait for a flag does.
  static bool mayAwaitSignal(StringRef Opcode) {
    return Opcode.starts_with("atom.") ||
           (Opcode.starts_with("ld.") &&
            (Opcode.contains(".acquire") || Opcode.contains(".relaxed") ||
             Opcode.contains(".volatile") || Opcode.contains(".cv")));
  }

  void forget(ValueId Address) {
    B.emit(Op::Clobber, ir::Type::Void, B.convert(Address, ir::Type::Ptr), 0,
           ir::Presumed);
  }

  /// Takes what stands between the brackets, as in "%1 + 16".
  void forget(StringRef Address) {
    auto Base = Registers.find(llvm::getToken(Address, " \t+-,").first);
    if (Base == Registers.end())
      forgetThroughInputs();
    else
      forget(Base->second);
  }

  void forgetThroughInputs() {
    for (unsigned At = 0; At < Asm->getNumInputs(); ++At) {
      QualType Pointee = Owner.typeOf(Asm->getInputExpr(At))->getPointeeType();
      if (!Pointee.isNull() && !Pointee.isConstQualified())
        forget(Inputs[Inputs.size() - Asm->getNumInputs() + At]);
    }
  }

  /// What one lane's `ld`, `st`, `ldmatrix` or `stmatrix` touches, or 0.
  static unsigned bytesOf(StringRef Opcode) {
    constexpr unsigned MatrixRow = 16;
    StringRef Name = Opcode.split('.').first;
    if (Name == "ldmatrix" || Name == "stmatrix")
      return Opcode.contains(".m8n8") && Opcode.contains(".b16") ? MatrixRow
                                                                 : 0;
    unsigned Bits = 0;
    if ((Name != "ld" && Name != "st") || !Opcode.contains(".shared") ||
        Opcode.contains("cluster") || Opcode.contains(".async") ||
        Opcode.contains(".release") || Opcode.contains(".relaxed") ||
        Opcode.contains(".volatile") || Opcode.contains(".acquire") ||
        Opcode.rsplit('.').second.substr(1).getAsInteger(10, Bits))
      return 0;
    return Bits / 8 *
           (Opcode.contains(".v4")   ? 4
            : Opcode.contains(".v2") ? 2
                                     : 1);
  }

  /// Adds a plain access to shared memory, whose values stay opaque. Returns
  /// false if the instruction is none.
  bool accessShared(StringRef Opcode, StringRef Operands) {
    auto [Name, Added] = Operands.split('[').second.split(']').first.split('+');
    auto Base = Registers.find(Name.trim());
    unsigned Bytes = bytesOf(Opcode);
    if (!Bytes || Base == Registers.end())
      return false;
    ValueId Place = Base->second;
    if (B.typeOf(Place) != ir::Type::Ptr)
      Place = B.emit(Op::Math, ir::Type::Ptr, Place,
                     unsigned(ir::MathFunction::FromShared));
    if (!Added.empty())
      Place = B.emit(Op::Offset, ir::Type::Ptr,
                     {Place, B.convert(read(Added.trim()), ir::Type::I64)});
    // Eight lanes give the rows of each matrix.
    unsigned Lanes = Opcode.contains(".x1")   ? 8
                     : Opcode.contains(".x2") ? 16
                                              : ir::WarpSize;
    ir::BlockId Touches = B.newBlock(), Next = B.newBlock();
    if (Lanes < ir::WarpSize)
      B.branch(B.arithmetic(Op::Lt, B.special(ir::Special::Lane),
                            B.constant(ir::Type::U32, Lanes)),
               Touches, Next);
    B.enter(Touches);
    if (Opcode.starts_with("st"))
      B.emit(Op::Clobber, ir::Type::Void, Place, Bytes);
    else
      B.emit(Op::Copy, ir::Type::Void, {B.slot(Bytes), Place}, Bytes);
    B.enter(Next);
    return true;
  }

  void instruction(StringRef Text) {
    bool IsPredicated = Text.starts_with("@");
    if (IsPredicated)
      Text = llvm::getToken(Text).second;
    auto [Opcode, Rest] = llvm::getToken(Text);
    llvm::SmallVector<StringRef> Operands;
    for (StringRef Each : llvm::split(Rest, ','))
      Operands.push_back(Each.trim());
    SawUnknownRegister |= Rest.contains("%%") || Rest.contains('[');

    ValueId Result = None;
    bool IsCertain = !IsPredicated && !HasBranches;
    bool IsFollowed = IsCertain && accessShared(Opcode, Rest);
    if (const ir::Primitive *Row = findRow(Opcode))
      Result = collective(*Row, Operands, IsCertain);
    else if (IsCertain && Opcode.starts_with("mov.") && Operands.size() == 2)
      Result = read(Operands[1]);
    else if (IsCertain && Opcode == "cvta.to.shared.u64" &&
             Operands.size() == 2)
      Result = B.emit(Op::Math, ir::Type::U64,
                      B.convert(read(Operands[1]), ir::Type::Ptr),
                      unsigned(ir::MathFunction::ToShared));
    else if (IsCertain && Opcode == "cvt.u32.u64" && Operands.size() == 2)
      Result = B.convert(read(Operands[1]), ir::Type::U32);
    else if (IsCertain && (Opcode == "trap" || Opcode == "exit"))
      B.leave(Opcode == "trap" ? Op::Trap : Op::Exit);
    else if (Opcode.starts_with("membar") || Opcode.starts_with("fence."))
      B.emit(Op::Fence, ir::Type::Void, {}, 0,
             Opcode.contains(".cta") ? ir::BlockScoped : 0);
    else if (Opcode.starts_with("call"))
      forgetThroughInputs();
    else if (Rest.contains('[') && writesMemory(Opcode) && !IsFollowed)
      forget(Rest.split('[').second.split(']').first);

    if (mayAwaitSignal(Opcode))
      B.emit(Op::External, ir::Type::Void, {}, 0, ir::MaySynchronise);

    // Whatever stands first, or in a leading list, is written.
    for (StringRef Target :
         llvm::split(Rest.ltrim().starts_with("{") ? Rest.split('}').first
                                                   : Operands[0],
                     ','))
      for (StringRef Part : llvm::split(Target.trim("{} \t\r\n"), '|'))
        Registers.erase(Part.trim());
    if (Result != None)
      Registers[Operands[0].split('|').first.trim()] = Result;
  }

  ValueId collective(const ir::Primitive &Row, ArrayRef<StringRef> Given,
                     bool IsCertain) {
    ir::Site Called{&Row, Row.Kind, Row.Spelling.str()};
    CollectiveOperands Operands;
    for (auto [Role, Operand] : llvm::zip(StringRef(Row.Roles), Given)) {
      if (Role == 'm')
        Operands.Mask = read(Operand);
      else if (Role == 'v')
        Operands.Value = read(Operand);
      else if (Role == 'l')
        Operands.Lane = read(Operand);
      else if (Role == 'c')
        Owner.unpackWidth(read(Operand), Called, Operands);
      else if (Role == 'n')
        IsCertain = false;
    }
    // Which barrier a computed number names is not followed.
    if (Row.Kind == SiteKind::Barrier && B.constantOf(read(Given[0])) != 0u)
      IsCertain = false;
    if (!IsCertain)
      Called.Kind = SiteKind::Fence;
    SawUnknownRegister = true;
    ValueId Result = Owner.collective(std::move(Called), Operands);
    return Row.Roles.starts_with("d") ? Result : None;
  }

  Lowering &Owner;
  ir::Builder &B;
  const GCCAsmStmt *Asm;
  /// "%0" and the like, and the registers that the text declares.
  llvm::StringMap<ValueId> Registers;
  llvm::SmallVector<ValueId> Inputs;
  bool HasBranches = false;
  /// Something other than the inputs may have gone into the outputs.
  bool SawUnknownRegister = false;
};

void Lowering::assembly(const GCCAsmStmt *Asm) { Assembly(*this, Asm).run(); }

} // namespace warplint
