// Vectors and their iterators, and what smart pointers and strings share with
// them.
//
// Whatever its real layout, a vector holds the address of its elements and then
// their number. A call that is not known here overwrites both with unknowns.

#include "Frontend/HostCalls.h"
#include "Frontend/LibraryTypes.h"
#include "IR/Arithmetic.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

/// A copy keeps this much of a vector: enough for a shape or a few tensors.
constexpr uint64_t CopiedBytes = 256;
/// The elements of a vector filled elsewhere that are free. The rest are
/// opaque.
constexpr unsigned FreeElements = 8;
/// Whether it is a vector itself, or a framework's tensor.
static bool isCollection(QualType Element) {
  const CXXRecordDecl *Class = libraryClassOf(Element);
  return Class &&
         (nameOf(Class) == "vector" || nameOf(Class).ends_with("Tensor"));
}

/// Null unless the type is a vector.
static QualType elementTypeOf(QualType Ty, const Types &Layout) {
  const auto *Class =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(libraryClassOf(Ty));
  if (!Class ||
      !llvm::is_contained({"vector", "host_vector", "device_vector"},
                          nameOf(Class)) ||
      Layout.sizeOf(Ty) < 2 * PointerBytes ||
      Class->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return {};
  QualType Element = Class->getTemplateArgs()[0].getAsType();
  return Element->isBooleanType() ? QualType() : Element;
}

Lowering::MaybeLowered Lowering::HostCalls::container() {
  if (isa<CXXConstructorDecl>(Call.Callee)) {
    QualType Element = elementTypeOf(Call.Whole->getType(), Layout);
    return Element.isNull() || Call.Target == None ? std::nullopt
                                                   : constructVector(Element);
  }
  if (MaybeLowered Result = iteratorOperator())
    return Result;
  // The body of an algorithm shows what it writes.
  if (!Given.empty() && !Call.Object &&
      (Call.Name == "accumulate" ||
       (isIterator(Given[0]->getType(), Layout) &&
        definitionToEnter(Call.Callee) &&
        llvm::is_contained({"all_of", "any_of", "copy", "copy_n", "none_of"},
                           Call.Name))))
    markAsOnlyRead(Given[0]);
  if (Call.Name == "distance" && Given.size() == 2)
    if (MaybeLowered Result = distance(Given[0], Given[1]))
      return Result;
  if (!Call.Object)
    return searchRange();
  if (MaybeLowered Result = handleMethod())
    return Result;
  QualType Element = elementTypeOf(objectTypeOf(Call.Object), Layout);
  return Element.isNull() ? lookUp() : vectorMethod(Element);
}

ir::ValueId Lowering::HostCalls::itemsOf(ValueId Vector) {
  return B.load(ir::Type::Ptr, Vector);
}

ir::ValueId Lowering::HostCalls::sizeOf(ValueId Vector, QualType Element) {
  // A list of tensors or of lists is short, and a loop goes over each.
  constexpr uint64_t UsualObjects = 2;
  return B.emit(Op::Load, ir::Type::U64, B.offset(Vector, PointerBytes),
                isCollection(Element) ? UsualObjects : 0);
}

void Lowering::HostCalls::setVector(ValueId Vector, ValueId Items,
                                    ValueId Size) {
  B.store(Vector, Items);
  B.store(B.offset(Vector, PointerBytes), B.convert(Size, ir::Type::U64));
}

ir::ValueId Lowering::HostCalls::elementAt(ValueId Items, ValueId Index,
                                           QualType Element) {
  return Outer.advance(Items, Index, Outer.Context.getPointerType(Element));
}

/// From another vector or from a braced list.
bool Lowering::HostCalls::assignVector(const Expr *Source, QualType Element,
                                       llvm::function_ref<ValueId()> Target) {
  if (QualType Other = elementTypeOf(objectTypeOf(Source), Layout);
      !Other.isNull() && Outer.Context.hasSameType(Other, Element)) {
    ValueId From = Outer.address(Source), Items = itemsOf(From);
    if (Source->isLValue()) {
      ValueId Own = B.slot(0);
      B.emit(Op::Copy, ir::Type::Void, {Own, Items}, CopiedBytes);
      Items = Own;
    }
    ValueId Size = sizeOf(From, Element);
    setVector(Target(), Items, Size);
    return true;
  }
  const InitListExpr *List =
      isa<CXXStdInitializerListExpr>(Outer.unwrap(Source)) ? listIn(Source)
                                                           : nullptr;
  if (!List || List->getNumInits() > MaxListedItems)
    return false;
  ValueId Items = B.slot(0);
  for (auto [At, Item] : llvm::enumerate(List->inits()))
    Outer.initialise(B.offset(Items, At * Layout.sizeOf(Element)), Element,
                     Item);
  setVector(Target(), Items, B.constant(ir::Type::U64, List->getNumInits()));
  return true;
}

ir::ValueId Lowering::constantVector(const ValueDecl *Named) {
  const auto *Variable = dyn_cast<VarDecl>(Named);
  if (!Variable || !Variable->hasGlobalStorage() ||
      !Variable->getType().isConstQualified())
    return None;
  QualType Element = elementTypeOf(Variable->getType(), Layout);
  const InitListExpr *List = listIn(Variable->getAnyInitializer());
  if (Element.isNull() || !Element->isIntegralOrEnumerationType() || !List ||
      List->getNumInits() > MaxListedItems)
    return None;
  auto Numbers = llvm::to_vector(llvm::map_range(
      List->inits(), [&](const Expr *Item) { return folded(Item); }));
  if (llvm::is_contained(Numbers, None))
    return None;
  // No one use comes before all others, so each fills it. The items follow the
  // vector, so that the iterators of all functions agree.
  uint64_t Head = Layout.sizeOf(Variable->getType());
  ValueId Vector = B.floating(
      Op::Global, ir::Type::Ptr,
      Unit.globalId(Variable, Numbers.size() * Layout.sizeOf(Element)));
  ValueId Items = B.offset(Vector, Head);
  for (auto [At, Number] : llvm::enumerate(Numbers))
    B.store(B.offset(Items, At * Layout.sizeOf(Element)),
            B.convert(Number, Layout.scalarOf(Element)));
  B.store(Vector, Items);
  B.store(B.offset(Vector, PointerBytes),
          B.constant(ir::Type::U64, Numbers.size()));
  return Vector;
}

Lowering::MaybeLowered Lowering::HostCalls::constructVector(QualType Element) {
  if (Given.empty() || isa<CXXDefaultArgExpr>(Given[0])) {
    setVector(Call.Target, B.slot(0), B.constant(ir::Type::U64, 0));
  } else if (Outer.typeOf(Given[0])->isIntegerType()) {
    ValueId Size = Outer.value(Given[0]);
    setVector(Call.Target, B.slot(0), Size);
  } else if (!assignVector(Given[0], Element, [&] { return Call.Target; })) {
    return std::nullopt;
  }
  return None;
}

/// The result of a call that gives a pointer or an iterator.
ir::ValueId Lowering::HostCalls::givePosition(ValueId Pointer) {
  if (Call.Target == None)
    return Pointer;
  B.store(Call.Target, Pointer);
  return None;
}

ir::ValueId Lowering::HostCalls::position(const Expr *Iterator) {
  return Layout.isAggregate(Outer.typeOf(Iterator))
             ? B.load(ir::Type::Ptr, Outer.address(Iterator))
             : Outer.value(Iterator, ir::Type::Ptr);
}

Lowering::MaybeLowered Lowering::HostCalls::vectorMethod(QualType Element) {
  StringRef Name = Call.Name;
  auto Vector = [&] { return Outer.pointerTo(Call.Object); };
  auto Number = [&](int64_t Value) { return B.constant(ir::Type::U64, Value); };
  if (Name == "size")
    return sizeOf(Vector(), Element);
  if (Name == "empty")
    return B.arithmetic(Op::Eq, sizeOf(Vector(), Element), Number(0));
  // Kernels change the elements of Thrust's vectors.
  if (nameOf(libraryClassOf(objectTypeOf(Call.Object))) != "vector") {
    if (!llvm::is_contained({"data", "begin", "end"}, Name))
      return Name == "resize" ? resizeVector(Element) : std::nullopt;
    return Outer.unknownResult(Call, {}, 0);
  }
  if (Name == "data" || Name == "front")
    return itemsOf(Vector());
  if (Name == "at" || Call.Callee->getOverloadedOperator() == OO_Subscript) {
    ValueId Items = itemsOf(Vector());
    return elementAt(Items, Outer.value(Given[0]), Element);
  }
  if (Name == "back" || Name == "end" || Name == "cend") {
    ValueId Own = Vector();
    return Name == "back"
               ? elementAt(
                     itemsOf(Own),
                     B.arithmetic(Op::Sub, sizeOf(Own, Element), Number(1)),
                     Element)
               : givePosition(
                     elementAt(itemsOf(Own), sizeOf(Own, Element), Element));
  }
  if (Name != "begin" && Name != "cbegin" && Name != "rbegin")
    return resizeVector(Element);
  ValueId Items = itemsOf(Vector());
  // Outside a range-based loop, an algorithm may write numbers through the
  // iterator.
  const auto *Range = dyn_cast<DeclRefExpr>(Call.Object->IgnoreParenImpCasts());
  if (Name != "cbegin" && !isCollection(Element) &&
      !objectTypeOf(Call.Object).isConstQualified() &&
      !(Range && Range->getDecl()->isImplicit()) &&
      !Outer.ReadOnlyIterators.contains(Call.Whole))
    B.emit(Op::Clobber, ir::Type::Void, Items);
  return Name == "rbegin" ? Outer.unknownResult(Call, {}, 0)
                          : givePosition(Items);
}

Lowering::MaybeLowered Lowering::HostCalls::resizeVector(QualType Element) {
  StringRef Name = Call.Name;
  auto Vector = [&] { return Outer.pointerTo(Call.Object); };
  if (Name == "reserve" || Name == "shrink_to_fit")
    return None;
  if (Name == "clear" || Name == "resize") {
    ValueId Own = Vector();
    setVector(Own, B.slot(0),
              Given.empty() ? B.constant(ir::Type::U64, 0)
                            : Outer.value(Given[0]));
    return None;
  }
  if (Given.size() != 1)
    return std::nullopt;
  if (Call.Callee->getOverloadedOperator() == OO_Equal) {
    ValueId Own = None;
    if (!assignVector(Given[0], Element, [&] { return Own = Vector(); }))
      return std::nullopt;
    return Own;
  }
  if (Name != "push_back" &&
      !(Name == "emplace_back" && Element->isIntegerType() &&
        Given[0]->getType()->isIntegerType()))
    return std::nullopt;
  ValueId Own = Vector(), Items = itemsOf(Own), Size = sizeOf(Own);
  ValueId Last = elementAt(Items, Size, Element);
  Outer.initialise(Last, Element, Given[0]);
  setVector(Own, Items,
            B.arithmetic(Op::Add, Size, B.constant(ir::Type::U64, 1)));
  return Call.Whole->isGLValue() ? Last : None;
}

/// A smart pointer starts as a vector does, and so does a string.
Lowering::MaybeLowered Lowering::HostCalls::handleMethod() {
  QualType Ty = objectTypeOf(Call.Object);
  OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  if (!smartPointeeOf(Ty).isNull() &&
      (Call.Name == "get" || Operator == OO_Arrow || Operator == OO_Star))
    return itemsOf(Outer.pointerTo(Call.Object));
  if (!nameOf(libraryClassOf(Ty)).ends_with("string") ||
      Layout.sizeOf(Ty) < 2 * PointerBytes ||
      !llvm::is_contained({"size", "length", "empty"}, Call.Name))
    return std::nullopt;
  ValueId Length = sizeOf(Outer.pointerTo(Call.Object));
  return Call.Name == "empty"
             ? B.arithmetic(Op::Eq, Length, B.constant(ir::Type::U64, 0))
             : Length;
}

/// Null unless it is a vector's iterator, which is the address of an element.
static QualType elementBehind(const Expr *Iterator, const Types &Layout) {
  QualType Ty = Iterator->getType();
  const auto *Class =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(libraryClassOf(Ty));
  if (!Class || !isIterator(Ty, Layout) ||
      (nameOf(Class) != "__iterator" && nameOf(Class) != "__normal_iterator") ||
      Class->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return {};
  QualType Element = Class->getTemplateArgs()[0].getAsType();
  return nameOf(Class) == "__normal_iterator" && Element->isPointerType()
             ? Element->getPointeeType()
             : Element;
}

/// For `x.begin()` and `x.begin() + n`.
void Lowering::HostCalls::markAsOnlyRead(const Expr *Iterator) {
  Iterator = Iterator->IgnoreUnlessSpelledInSource();
  if (const auto *Sum = dyn_cast<CXXOperatorCallExpr>(Iterator);
      Sum && Sum->getOperator() == OO_Plus)
    Iterator = Sum->getArg(0)->IgnoreUnlessSpelledInSource();
  Outer.ReadOnlyIterators.insert(Iterator);
}

Lowering::MaybeLowered Lowering::HostCalls::distance(const Expr *From,
                                                     const Expr *To) {
  QualType Element = elementBehind(From, Layout);
  if (Element.isNull() || !Layout.sizeOf(Element))
    return std::nullopt;
  markAsOnlyRead(From);
  ValueId First = position(From), Last = position(To);
  return B.arithmetic(Op::Div, B.emit(Op::Sub, ir::Type::I64, {Last, First}),
                      B.constant(ir::Type::I64, Layout.sizeOf(Element)));
}

Lowering::MaybeLowered Lowering::HostCalls::iteratorOperator() {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call.Whole);
  if (!Operator || !isIterator(objectTypeOf(Operator->getArg(0)), Layout))
    return std::nullopt;
  const Expr *Iterator = Operator->getArg(0),
             *Other =
                 Operator->getNumArgs() == 2 ? Operator->getArg(1) : nullptr;
  OverloadedOperatorKind Code = Operator->getOperator();
  if ((Code == OO_EqualEqual || Code == OO_ExclaimEqual) &&
      isIterator(objectTypeOf(Other), Layout)) {
    ValueId Left = position(Iterator);
    return B.arithmetic(Code == OO_EqualEqual ? Op::Eq : Op::Ne, Left,
                        position(Other));
  }
  QualType Element = elementBehind(Iterator, Layout);
  if (Element.isNull())
    return std::nullopt;
  if (Code == OO_Minus && Other && isIterator(objectTypeOf(Other), Layout))
    return distance(Other, Iterator);
  if ((Code == OO_Plus || Code == OO_Minus) && Other &&
      Other->getType()->isIntegerType()) {
    ValueId From = position(Iterator),
            Steps = Outer.value(Other, ir::Type::I64);
    if (Code == OO_Minus) {
      Steps = B.arithmetic(Op::Sub, B.constant(ir::Type::I64, 0), Steps);
      // Unlike `end()` itself, it may be written through.
      B.emit(Op::Clobber, ir::Type::Void, From);
    }
    return givePosition(elementAt(From, Steps, Element));
  }
  if (Other)
    return std::nullopt;
  if (Code == OO_Star || Code == OO_Arrow)
    return position(Iterator);
  if (Code != OO_PlusPlus)
    return std::nullopt;
  ValueId Place = Outer.address(Iterator);
  B.store(Place,
          B.offset(B.load(ir::Type::Ptr, Place), Layout.sizeOf(Element)));
  return Place;
}

void Lowering::HostCalls::makeFree(ValueId Vector, QualType Element) {
  ValueId Items = B.slot(0);
  if (Element->isIntegerType() && !Element->isAnyCharacterType())
    for (unsigned At = 0; At < FreeElements; ++At)
      B.store(B.offset(Items, At * Layout.sizeOf(Element)),
              B.emit(Op::Free, Layout.scalarOf(Element), {}));
  setVector(Vector, Items, B.emit(Op::Free, ir::Type::U64, {}));
}

/// A function of another file may put anything in a vector.
Lowering::MaybeLowered Lowering::HostCalls::fillFromElsewhere() {
  llvm::SmallVector<const Expr *> Filled;
  for (auto [Param, Each] : llvm::zip(Call.Callee->parameters(), Given))
    if (Each && Param->getType()->isLValueReferenceType() &&
        !Param->getType()->getPointeeType().isConstQualified() &&
        !elementTypeOf(Each->getType(), Layout).isNull() &&
        !Each->HasSideEffects(Outer.Context))
      Filled.push_back(Each);
  QualType Returned = Call.Target == None
                          ? QualType()
                          : elementTypeOf(Call.Whole->getType(), Layout);
  if ((Filled.empty() && Returned.isNull()) || Call.Callee->isNoReturn() ||
      Call.Callee->isVirtualAsWritten())
    return std::nullopt;
  ValueId Result = Outer.unknownCall(Call);
  for (const Expr *Each : Filled)
    makeFree(Outer.address(Each), elementTypeOf(Each->getType(), Layout));
  if (!Returned.isNull())
    makeFree(Call.Target, Returned);
  return Result;
}

} // namespace warplint
