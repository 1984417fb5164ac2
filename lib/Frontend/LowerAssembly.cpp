// The registers and the control flow of inline PTX.

#include "Frontend/Assembly.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/StringSwitch.h"
#include "llvm/Config/llvm-config.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

/// Whether an instruction that computes has the register as its result.
static bool isWritten(StringRef Name, ArrayRef<PtxStatement> Statements) {
  return llvm::any_of(Statements, [&](const PtxStatement &Each) {
    return Each.Operands.size() > 1 && Each.operand(0) == Name &&
           !Each.Opcode.starts_with("bar") && Each.Opcode != "tcgen05";
  });
}

void Lowering::assembly(const GCCAsmStmt *Asm) { Assembly(*this, Asm).run(); }

void Lowering::Assembly::run() {
#if LLVM_VERSION_MAJOR >= 21
  std::string Text = cleanPtx(Asm->getAsmString());
#else
  std::string Text = cleanPtx(Asm->getAsmString()->getString());
#endif
  std::vector<PtxStatement> Statements = parsePtx(Text);
  IsTangled = !findLabels(Statements);
  HasControlFlow =
      !Labels.empty() || llvm::any_of(Statements, [](const PtxStatement &Each) {
        return !Each.Guard.empty();
      });
  auto NameOf = [](unsigned Number) { return "%" + std::to_string(Number); };

  unsigned Outputs = Asm->getNumOutputs();
  llvm::SmallVector<ValueId> Places;
  for (unsigned At = 0; At < Outputs; ++At) {
    Places.push_back(Owner.address(Asm->getOutputExpr(At)));
    ir::Type Ty = Owner.scalarAt(Asm->getOutputExpr(At));
    bool IsRead = Asm->isOutputPlusConstraint(At);
    if (IsRead)
      Inputs.push_back(B.load(Ty, Places.back()));
    declare(NameOf(At), Ty, IsRead ? Inputs.back() : None);
  }
  for (unsigned At = 0; At < Asm->getNumInputs(); ++At) {
    Inputs.push_back(Owner.value(Asm->getInputExpr(At)));
    std::string Name = NameOf(Outputs + At);
    ir::Type Ty = B.typeOf(Inputs.back());
    // People use an input's register for scratch.
    if (Ty != ir::Type::Ptr && isWritten(Name, Statements))
      declare(Name, Ty, Inputs.back());
    else
      Registers[Name] = {Inputs.back(), Ty, /*IsFixed=*/true};
  }
  for (const PtxStatement &Each : Statements)
    statement(Each);
  for (unsigned At = 0; At < Outputs; ++At)
    B.store(Places[At],
            read(NameOf(At), Owner.scalarAt(Asm->getOutputExpr(At))));
}

/// Returns false, and finds none, unless each branch has one label to go to.
bool Lowering::Assembly::findLabels(ArrayRef<PtxStatement> Statements) {
  llvm::SmallVector<StringRef> Targets;
  for (const PtxStatement &Branch : Statements) {
    if (Branch.Opcode != "bra" && Branch.Opcode != "brx")
      continue;
    Targets.push_back(Branch.operand(0));
    if (Targets.back().empty() ||
        llvm::count_if(Statements, [&](const PtxStatement &Each) {
          return Each.Label == Targets.back();
        }) != 1)
      return false;
  }
  for (StringRef Each : Targets)
    if (!Labels.contains(Each))
      Labels[Each] = B.newBlock();
  return true;
}

ir::Type Lowering::Assembly::typeNamed(StringRef Modifier) {
  using T = ir::Type;
  return llvm::StringSwitch<T>(Modifier)
      .Case("pred", T::Bool)
      .Case("s8", T::I8)
      .Case("s16", T::I16)
      .Case("s32", T::I32)
      .Case("s64", T::I64)
      .Case("u8", T::U8)
      .Case("u16", T::U16)
      .Case("u32", T::U32)
      .Case("u64", T::U64)
      .Case("b8", T::U8)
      .Case("b16", T::U16)
      .Case("b32", T::U32)
      .Case("b64", T::U64)
      .Case("f32", T::F32)
      .Case("f64", T::F64)
      .Default(T::Void);
}

/// The last type that it names, which is that of its sources.
ir::Type Lowering::Assembly::typeOf(const PtxStatement &S) {
  for (StringRef Each : llvm::reverse(S.Modifiers))
    if (typeNamed(Each) != ir::Type::Void)
      return typeNamed(Each);
  return ir::Type::Void;
}

void Lowering::Assembly::declare(StringRef Name, ir::Type Ty, ValueId First) {
  if (!HasControlFlow) {
    Registers[Name] = {First, Ty};
    return;
  }
  ValueId Slot = B.slot(ir::sizeOf(Ty));
  Registers[Name] = {Slot, Ty};
  B.store(Slot, First == None ? B.convert(unknown(), Ty) : First);
}

void Lowering::Assembly::declare(const PtxStatement &Directive) {
  if (ir::Type Ty = typeOf(Directive); Ty != ir::Type::Void)
    for (StringRef Name : Directive.Operands) {
      if (!Shadowed.empty() && Registers.contains(Name))
        Shadowed.back().try_emplace(Name, Registers.at(Name));
      declare(Name, Ty, None);
    }
}

ir::ValueId Lowering::Assembly::unknown() {
  return Owner.opaque(ir::Type::U32, Inputs, B.Loc,
                      Asm->isVolatile() || Inputs.empty() || SawUnknownRegister
                          ? ir::Varying
                          : 0);
}

/// A register has bits, whatever type the C++ around it gives them.
ir::ValueId Lowering::Assembly::reinterpret(ValueId Given, ir::Type As) {
  ir::Type From = B.typeOf(Given);
  if (ir::isFloat(From) != ir::isFloat(As) && As != ir::Type::Ptr &&
      From != ir::Type::Ptr && ir::sizeOf(From) == ir::sizeOf(As))
    return B.emit(Op::Bitcast, As, Given);
  return B.convert(Given, As);
}

ir::ValueId Lowering::Assembly::read(StringRef Operand) {
  if (Operand.consume_front("!"))
    return B.arithmetic(Op::Eq, read(Operand.ltrim()),
                        B.constant(ir::Type::U32, 0));
  if (auto Entry = Registers.find(Operand); Entry != Registers.end()) {
    auto [Held, Ty, IsFixed] = Entry->second;
    if (Held == None)
      return B.convert(unknown(), Ty);
    return HasControlFlow && !IsFixed ? B.load(Ty, Held) : Held;
  }
  if (int64_t Number = 0; !Operand.rtrim("uU").getAsInteger(0, Number))
    return B.constant(
        Number == uint32_t(Number) ? ir::Type::U32 : ir::Type::I64, Number);
  if (ValueId Special = Owner.specialRegister(Operand.ltrim('%'));
      Special != None)
    return Special;
  SawUnknownRegister = true;
  return unknown();
}

/// With None, the register becomes unknown.
void Lowering::Assembly::write(StringRef Operand, ValueId Result) {
  auto Entry = Registers.find(Operand);
  if (IsTangled)
    Result = None;
  if (Entry == Registers.end()) {
    // Another statement has declared it.
    if (!HasControlFlow && Result != None)
      Registers[Operand] = {Result, B.typeOf(Result)};
    return;
  }
  Register &Target = Entry->second;
  if (Target.IsFixed)
    return;
  if (!HasControlFlow)
    Target.Held = Result == None ? None : reinterpret(Result, Target.Ty);
  else
    B.store(Target.Held, Result == None ? B.convert(unknown(), Target.Ty)
                                        : reinterpret(Result, Target.Ty));
}

void Lowering::Assembly::statement(const PtxStatement &S) {
  if (auto Entry = Labels.find(S.Label); Entry != Labels.end())
    return B.enter(Entry->second);
  if (S.Opcode == ".reg")
    return declare(S);
  if (S.Opcode == "{")
    Shadowed.emplace_back();
  // Another statement may have opened the brace.
  if (S.Opcode == "}" && !Shadowed.empty())
    for (const auto &Outer : Shadowed.pop_back_val())
      Registers[Outer.getKey()] = Outer.getValue();
  if (S.Opcode.empty() || StringRef(".{}").contains(S.Opcode.front()))
    return;
  BlockId Next = None;
  if (!S.Guard.empty()) {
    BlockId Guarded = B.newBlock();
    Next = B.newBlock();
    B.branch(read(S.Guard), Guarded, Next);
    B.enter(Guarded);
  }
  instruction(S);
  if (Next != None)
    B.enter(Next);
}

void Lowering::Assembly::instruction(const PtxStatement &S) {
  for (StringRef Each : S.Operands)
    SawUnknownRegister |= Each.starts_with("[") ||
                          (Each.starts_with("%") && !Registers.contains(Each));
  if (S.Opcode == "bra" && !IsTangled)
    return B.jump(Labels.at(S.operand(0)));
  if ((S.Opcode == "trap" || S.Opcode == "exit") && !IsTangled)
    return B.leave(S.Opcode == "trap" ? Op::Trap : Op::Exit);
  if (!IsTangled && (startCopy(S) || access(S) || atomic(S)))
    return;
  if (const ir::Primitive *Row = ir::findPtxPrimitive(S.Opcode, S.Modifiers))
    return primitive(*Row, S);
  ValueId Result = compute(S);
  if (Result == None && !accessForProduct(S))
    unknownEffects(S);
  // Whatever stands first is written.
  for (StringRef Target : membersOf(S.operand(0)))
    write(Target, std::exchange(Result, None));
}

} // namespace warplint
