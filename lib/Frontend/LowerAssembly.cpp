// Inline PTX: the primitives and the special registers in it are understood,
// every other output is an opaque value of the inputs, and what it writes to
// memory is forgotten.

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
      instruction(Statement.ltrim("{} \t\r\n"));

    for (unsigned At = 0; At < Outputs; ++At)
      B.store(Places[At], B.convert(read("%" + std::to_string(At)),
                                    Owner.scalarAt(Asm->getOutputExpr(At))));
  }

private:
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
    if (const ir::Primitive *Row = findRow(Opcode))
      Result = collective(*Row, Operands, IsCertain);
    else if (IsCertain && Opcode.starts_with("mov.") && Operands.size() == 2)
      Result = read(Operands[1]);
    else if (IsCertain && (Opcode == "trap" || Opcode == "exit"))
      B.leave(Opcode == "trap" ? Op::Trap : Op::Exit);
    else if (Opcode.starts_with("call"))
      forgetThroughInputs();
    else if (Rest.contains('[') && writesMemory(Opcode))
      forget(Rest.split('[').second.split(']').first);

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
