// Loads, stores, atomics and fences in PTX.

#include "Frontend/Assembly.h"
#include "IR/Arithmetic.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace warplint {
using ir::AtomicFunction;
using ir::None;
using ir::Op;

ir::ValueId Lowering::Assembly::toPointer(ValueId Number, bool IsShared) {
  if (!IsShared || B.typeOf(Number) == ir::Type::Ptr)
    return B.convert(Number, ir::Type::Ptr);
  return B.emit(Op::Math, ir::Type::Ptr, Number,
                unsigned(ir::MathFunction::FromShared));
}

std::pair<ir::ValueId, ir::ValueId>
Lowering::Assembly::partsOfAddress(StringRef Operand) {
  StringRef Inside = Operand.trim("[] \t\r\n");
  size_t Sign = Inside.find_first_of("+-");
  ValueId Base = read(Inside.take_front(Sign).trim());
  if (Sign == StringRef::npos)
    return {Base, None};
  ValueId Added = read(Inside.substr(Sign + 1).trim(), ir::Type::I64);
  if (Inside[Sign] == '-')
    Added = B.arithmetic(Op::Sub, B.constant(ir::Type::I64, 0), Added);
  return {Base, Added};
}

ir::ValueId Lowering::Assembly::address(StringRef Operand, bool IsShared) {
  auto [Number, Added] = partsOfAddress(Operand);
  ValueId Base = toPointer(Number, IsShared);
  return Added == None ? Base
                       : B.emit(Op::Offset, ir::Type::Ptr, {Base, Added});
}

/// An access whose values stay opaque.
void Lowering::Assembly::touch(ValueId Place, unsigned Bytes, bool IsWrite,
                               uint8_t Flags) {
  if (IsWrite)
    B.emit(Op::Clobber, ir::Type::Void, Place, Bytes, Flags);
  else
    B.emit(Op::Copy, ir::Type::Void, {B.slot(Bytes), Place}, Bytes, Flags);
}

void Lowering::Assembly::inFirstLanes(unsigned Lanes,
                                      llvm::function_ref<void()> Access) {
  if (Lanes >= ir::WarpSize)
    return Access();
  BlockId Touches = B.newBlock(), Next = B.newBlock();
  B.branch(B.arithmetic(Op::Lt, B.special(ir::Special::Lane),
                        B.constant(ir::Type::U32, Lanes)),
           Touches, Next);
  B.enter(Touches);
  Access();
  B.enter(Next);
}

void Lowering::Assembly::forget(StringRef Address) {
  StringRef Base = llvm::getToken(Address, "[] \t\r\n+-,").first;
  if (!Registers.contains(Base))
    return forgetThroughInputs();
  B.emit(Op::Clobber, ir::Type::Void, B.convert(read(Base), ir::Type::Ptr), 0,
         ir::Presumed);
}

void Lowering::Assembly::forgetThroughInputs() {
  for (unsigned At = 0; At < Asm->getNumInputs(); ++At) {
    QualType Pointee = Owner.typeOf(Asm->getInputExpr(At))->getPointeeType();
    if (!Pointee.isNull() && !Pointee.isConstQualified())
      forget("%" + std::to_string(Asm->getNumOutputs() + At));
  }
}

static bool isStrong(const PtxStatement &S) {
  return S.has("relaxed") || S.has("acquire") || S.has("release");
}

static uint8_t scopeOf(const PtxStatement &S) {
  return S.has("cta") ? ir::BlockScoped : 0;
}

/// Whether it goes to memory that is modelled, and does so at once.
static bool isPlain(const PtxStatement &S) {
  static constexpr llvm::StringLiteral Others[] = {"async", "bulk", "local",
                                                   "const"};
  return llvm::none_of(S.Modifiers, [](StringRef Each) {
    return llvm::is_contained(Others, Each) || Each.starts_with("param");
  });
}

/// An order is a fence on its side of the access.
void Lowering::Assembly::ordered(const PtxStatement &S,
                                 llvm::function_ref<void()> Access) {
  if (S.has("release") || S.has("acq_rel"))
    B.emit(Op::Fence, ir::Type::Void, {}, 0, scopeOf(S));
  Access();
  if (S.has("acquire") || S.has("acq_rel"))
    B.emit(Op::Fence, ir::Type::Void, {}, 0, scopeOf(S));
}

bool Lowering::Assembly::access(const PtxStatement &S) {
  bool IsStore = S.Opcode == "st";
  ir::Type Ty = typeOf(S);
  StringRef Where = S.operand(!IsStore), Data = S.operand(IsStore);
  if ((!IsStore && S.Opcode != "ld") || !isPlain(S) || Ty == ir::Type::Void ||
      !Where.starts_with("["))
    return false;
  llvm::SmallVector<StringRef> Members = membersOf(Data);
  bool IsVolatile = S.has("volatile") || S.has("cv");
  if (Members.empty() || (Members.size() > 1 && (isStrong(S) || IsVolatile)))
    return false;
  ValueId Place = address(Where, !S.find("shared").empty());
  if (Members.size() > 1) {
    unsigned Size = ir::sizeOf(Ty), Bytes = Members.size() * Size;
    if (IsStore) {
      touch(Place, Bytes, /*IsWrite=*/true);
      return true;
    }
    ValueId Loaded = B.slot(Bytes);
    B.emit(Op::Copy, ir::Type::Void, {Loaded, Place}, Bytes);
    for (auto [At, Each] : llvm::enumerate(Members))
      write(Each, B.load(Ty, B.offset(Loaded, At * Size)));
    return true;
  }
  ordered(S, [&] {
    ValueId Given = IsStore ? read(Members[0], Ty) : B.constant(Ty, 0);
    ValueId Loaded = None;
    if (isStrong(S))
      Loaded = B.emit(
          Op::Atomic, Ty, {Place, Given},
          unsigned(IsStore ? AtomicFunction::Exchange : AtomicFunction::Load),
          scopeOf(S));
    else if (IsStore)
      B.store(Place, Given, IsVolatile ? ir::Volatile : 0);
    else
      Loaded = B.load(Ty, Place, IsVolatile ? ir::Volatile : 0);
    if (!IsStore)
      write(Members[0], Loaded);
  });
  return true;
}

bool Lowering::Assembly::atomic(const PtxStatement &S) {
  using A = AtomicFunction;
  static constexpr std::pair<llvm::StringLiteral, A> Functions[] = {
      {"add", A::Add},           {"min", A::Min},       {"max", A::Max},
      {"and", A::And},           {"or", A::Or},         {"xor", A::Xor},
      {"inc", A::Increment},     {"dec", A::Decrement}, {"exch", A::Exchange},
      {"cas", A::CompareAndSwap}};
  bool HasResult = S.Opcode == "atom";
  ir::Type Ty = typeOf(S);
  const auto *Row = llvm::find_if(
      Functions, [&](const auto &Each) { return S.has(Each.first); });
  if ((!HasResult && S.Opcode != "red") || !isPlain(S) ||
      Ty == ir::Type::Void || Row == std::end(Functions) ||
      !S.operand(HasResult).starts_with("[") ||
      membersOf(S.operand(HasResult + 1)).size() != 1)
    return false;
  llvm::SmallVector<ValueId> Operands{
      address(S.operand(HasResult), !S.find("shared").empty()),
      read(S.operand(HasResult + 1), Ty)};
  // The comparand stands first in the text.
  if (Row->second == A::CompareAndSwap)
    Operands.insert(Operands.begin() + 1, read(S.operand(HasResult + 2), Ty));
  ordered(S, [&] {
    ValueId Old =
        B.emit(Op::Atomic, Ty, Operands, unsigned(Row->second), scopeOf(S));
    if (HasResult)
      write(S.operand(0), Old);
  });
  return true;
}

/// One lane gives each row of each matrix.
bool Lowering::Assembly::accessMatrix(const PtxStatement &S) {
  constexpr unsigned RowBytes = 16;
  bool IsStore = S.Opcode == "stmatrix";
  if (!IsStore && S.Opcode != "ldmatrix")
    return false;
  unsigned Rows = (S.has("m16n16") ? 16 : 8) * (S.has("x1")   ? 1
                                                : S.has("x2") ? 2
                                                              : 4);
  ValueId Place = address(S.operand(!IsStore), !S.find("shared").empty());
  if (IsStore) {
    inFirstLanes(Rows, [&] { touch(Place, RowBytes, /*IsWrite=*/true); });
    return true;
  }
  ValueId Row = B.slot(RowBytes);
  inFirstLanes(
      Rows, [&] { B.emit(Op::Copy, ir::Type::Void, {Row, Place}, RowBytes); });
  Inputs.push_back(B.load(ir::Type::U32, Row, ir::OnlyFollowed));
  return true;
}

/// The numbers of a modifier such as "m16n8k32".
static std::optional<std::array<uint64_t, 3>> shapeOf(const PtxStatement &S) {
  std::array<uint64_t, 3> Shape;
  for (StringRef Text : S.Modifiers)
    if (llvm::all_of(llvm::zip(StringRef("mnk"), Shape), [&](auto Part) {
          auto &[Letter, Number] = Part;
          return Text.consume_front({&Letter, 1}) &&
                 !Text.consumeInteger(10, Number);
        }))
      return Shape;
  return std::nullopt;
}

/// `wmma.load` and `wmma.store` (PTX ISA 9.7.14.4).
bool Lowering::Assembly::accessTile(const PtxStatement &S) {
  bool IsStore = S.has("store");
  auto Shape = shapeOf(S);
  // The types for fewer bits than a byte have no size.
  uint64_t Size = llvm::StringSwitch<uint64_t>(
                      S.Modifiers.empty() ? "" : S.Modifiers.back())
                      .Case("s8", 1)
                      .Case("u8", 1)
                      .EndsWith("16", 2)
                      .EndsWith("32", 4)
                      .Case("f64", 8)
                      .Default(0);
  if (S.Opcode != "wmma" || (!IsStore && !S.has("load")) || !Shape || !Size ||
      !S.operand(!IsStore).starts_with("["))
    return false;
  auto [M, N, K] = *Shape;
  MatrixTile Tile{S.has("b") ? K : M, S.has("a") ? K : N, Size};
  if (S.has("col"))
    std::swap(Tile.Lines, Tile.Length);
  ValueId First = address(S.operand(!IsStore), !S.find("shared").empty());
  Owner.accessTile(Tile, First,
                   S.operand(2).empty()
                       ? B.constant(ir::Type::I64, Tile.Length)
                       : B.convert(read(S.operand(2)), ir::Type::I64),
                   IsStore);
  return true;
}

/// Of an instruction that is no site, and is not followed.
void Lowering::Assembly::unknownEffects(const PtxStatement &S) {
  static constexpr llvm::StringLiteral Writers[] = {
      "st",   "stmatrix",  "atom",
      "red",  "cp",        "multimem",
      "wmma", "tensormap", "clusterlaunchcontrol"};
  if (S.Opcode == "membar" || S.Opcode == "fence") {
    if (!S.has("proxy"))
      B.emit(Op::Fence, ir::Type::Void, {}, 0, scopeOf(S));
    return;
  }
  if (S.Opcode == "call")
    return forgetThroughInputs();
  readUnknownMatrix(S);
  const auto *Address = llvm::find_if(
      S.Operands, [](StringRef Each) { return Each.starts_with("["); });
  if (Address != S.Operands.end() &&
      (llvm::is_contained(Writers, S.Opcode) || S.has("alloc")) &&
      !S.has("prefetch") && S.find("ld").empty() && !S.has("load"))
    forget(*Address);
  // It may be a lock, a flag, or the wait for one.
  if (S.Opcode == "atom" || (S.Opcode == "red" && S.has("release")) ||
      ((S.Opcode == "ld" || S.Opcode == "st") && isStrong(S)) ||
      (S.Opcode == "ld" && (S.has("volatile") || S.has("cv"))))
    B.emit(Op::External, ir::Type::Void, {}, 0, ir::MaySynchronise);
}

} // namespace warplint
