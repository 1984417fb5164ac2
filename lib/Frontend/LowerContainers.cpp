// Vectors, and look-ups in sets, maps and ranges.
//
// Whatever its real layout, a vector holds the address of its elements and then
// their number. A call that is not known here overwrites both with unknowns.

#include "Frontend/HostCalls.h"
#include "IR/Arithmetic.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

constexpr int64_t PointerBytes = 8;
/// A copy keeps this much of a vector: enough for a shape or a few tensors.
constexpr uint64_t CopiedBytes = 256;
/// The elements of a vector filled elsewhere that are free. The rest are
/// opaque.
constexpr unsigned FreeElements = 8;
/// A longer list of keys is not worth a comparison for each.
constexpr size_t MaxKeys = 64;

/// Null unless the type is a library's class.
static const CXXRecordDecl *libraryClassOf(QualType Ty) {
  if (Ty.isNull())
    return nullptr;
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  return Class && Class->hasDefinition() && !Class->isDependentContext() &&
                 !isUsers(Class)
             ? Class
             : nullptr;
}

/// Whether it is a vector itself, or a framework's tensor.
static bool isCollection(QualType Element) {
  const CXXRecordDecl *Class = libraryClassOf(Element);
  return Class &&
         (nameOf(Class) == "vector" || nameOf(Class).ends_with("Tensor"));
}

/// Before any conversion to a base class.
static QualType objectTypeOf(const Expr *Object) {
  QualType Ty = Object->IgnoreParenImpCasts()->getType();
  return Ty->isPointerType() ? Ty->getPointeeType() : Ty;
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

static bool isIterator(QualType Ty, const Types &Layout) {
  const CXXRecordDecl *Class = libraryClassOf(Ty);
  return Class && nameOf(Class).contains("iterator") &&
         !nameOf(Class).contains("reverse") &&
         Layout.sizeOf(Ty) == PointerBytes;
}

/// The braced list from which a container or an array is made, or null.
static const InitListExpr *listIn(const Expr *E) {
  while (E) {
    E = E->IgnoreImplicit()->IgnoreParenCasts();
    if (const auto *List = dyn_cast<CXXStdInitializerListExpr>(E))
      E = List->getSubExpr();
    else if (const auto *Made = dyn_cast<CXXConstructExpr>(E))
      E = Made->getNumArgs() ? Made->getArg(0) : nullptr;
    else if (E != E->IgnoreImplicit())
      E = E->IgnoreImplicit();
    else
      return dyn_cast<InitListExpr>(E);
  }
  return nullptr;
}

Lowering::MaybeLowered Lowering::HostCalls::container() {
  if (isa<CXXConstructorDecl>(Call.Callee)) {
    QualType Element = elementTypeOf(Call.Whole->getType(), Layout);
    return Element.isNull() || Call.Target == None ? std::nullopt
                                                   : constructVector(Element);
  }
  if (MaybeLowered Result = iteratorOperator())
    return Result;
  if (Call.Name == "accumulate" && !Given.empty())
    Outer.ReadOnlyIterators.insert(Given[0]->IgnoreUnlessSpelledInSource());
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
  if (!List || List->getNumInits() > MaxKeys)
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
      List->getNumInits() > MaxKeys)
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
  if (Name != "push_back")
    return std::nullopt;
  ValueId Own = Vector(), Items = itemsOf(Own), Size = sizeOf(Own);
  Outer.initialise(elementAt(Items, Size, Element), Element, Given[0]);
  setVector(Own, Items,
            B.arithmetic(Op::Add, Size, B.constant(ir::Type::U64, 1)));
  return None;
}

/// A smart pointer starts as a vector does, and so does a string.
Lowering::MaybeLowered Lowering::HostCalls::handleMethod() {
  QualType Ty = objectTypeOf(Call.Object);
  StringRef Class = nameOf(libraryClassOf(Ty));
  OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
  if ((Class == "unique_ptr" || Class == "shared_ptr") &&
      (Call.Name == "get" || Operator == OO_Arrow || Operator == OO_Star))
    return itemsOf(Outer.pointerTo(Call.Object));
  if (!Class.ends_with("string") || Layout.sizeOf(Ty) < 2 * PointerBytes ||
      !llvm::is_contained({"size", "length", "empty"}, Call.Name))
    return std::nullopt;
  ValueId Length = sizeOf(Outer.pointerTo(Call.Object));
  return Call.Name == "empty"
             ? B.arithmetic(Op::Eq, Length, B.constant(ir::Type::U64, 0))
             : Length;
}

Lowering::MaybeLowered Lowering::HostCalls::iteratorOperator() {
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call.Whole);
  if (!Operator || !isIterator(objectTypeOf(Operator->getArg(0)), Layout))
    return std::nullopt;
  const Expr *Iterator = Operator->getArg(0);
  OverloadedOperatorKind Code = Operator->getOperator();
  if ((Code == OO_EqualEqual || Code == OO_ExclaimEqual) &&
      isIterator(objectTypeOf(Operator->getArg(1)), Layout)) {
    ValueId Left = position(Iterator);
    return B.arithmetic(Code == OO_EqualEqual ? Op::Eq : Op::Ne, Left,
                        position(Operator->getArg(1)));
  }
  // Only a vector's iterators are addresses of elements.
  const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(
      libraryClassOf(objectTypeOf(Iterator)));
  if (!Class || Operator->getNumArgs() != 1 ||
      (nameOf(Class) != "__iterator" && nameOf(Class) != "__normal_iterator") ||
      Class->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return std::nullopt;
  if (Code == OO_Star || Code == OO_Arrow)
    return position(Iterator);
  if (Code != OO_PlusPlus)
    return std::nullopt;
  QualType Element = Class->getTemplateArgs()[0].getAsType();
  if (nameOf(Class) == "__normal_iterator" && Element->isPointerType())
    Element = Element->getPointeeType();
  ValueId Place = Outer.address(Iterator);
  B.store(Place,
          B.offset(B.load(ir::Type::Ptr, Place), Layout.sizeOf(Element)));
  return Place;
}

ir::ValueId Lowering::HostCalls::select(ValueId Condition, ValueId IfTrue,
                                        ValueId IfFalse) {
  ValueId Chosen = B.slot(0);
  BlockId Holds = B.newBlock(), Join = B.newBlock();
  B.store(Chosen, IfFalse);
  B.branch(Condition, Holds, Join);
  B.enter(Holds);
  B.store(Chosen, IfTrue);
  B.enter(Join);
  return B.load(B.typeOf(IfTrue), Chosen);
}

/// Whether a container holds the key: opaque, unless it is a list of constants
/// that nothing changes.
ir::ValueId Lowering::HostCalls::isAmong(ValueId Key, const Expr *Container) {
  if (const auto *Name =
          dyn_cast<DeclRefExpr>(Container->IgnoreParenImpCasts())) {
    const auto *Variable = dyn_cast<VarDecl>(Name->getDecl());
    bool IsFixed = Variable && !isa<ParmVarDecl>(Variable) &&
                   (Variable->getType().isConstant(Outer.Context) ||
                    (!Variable->isExternallyVisible() &&
                     !Outer.Unit.callGraph().usesOf(Variable).MayBeWritten));
    Container = IsFixed ? Variable->getAnyInitializer() : nullptr;
  }
  const InitListExpr *List = listIn(Container);
  // The one member of a `std::array` is an array.
  if (List && List->getNumInits() == 1 &&
      List->getInit(0)->getType()->isArrayType())
    List = listIn(List->getInit(0));
  if (!List || List->getNumInits() > MaxKeys)
    return unknown(ir::Type::Bool, Key);
  llvm::SmallVector<ValueId> Keys;
  for (const Expr *Item : List->inits()) {
    if (const auto *Pair = dyn_cast<CXXConstructExpr>(Item->IgnoreImplicit());
        Pair && Pair->getNumArgs() == 2)
      Item = Pair->getArg(0)->IgnoreImplicit();
    Keys.push_back(Outer.folded(Item));
  }
  if (llvm::is_contained(Keys, None))
    return unknown(ir::Type::Bool, Key);
  // One branch a key tells the search which numbers to try.
  ValueId Found = B.constant(ir::Type::Bool, 0);
  for (ValueId Each : Keys)
    Found = select(B.arithmetic(Op::Eq, Key, Each),
                   B.constant(ir::Type::Bool, 1), Found);
  return Found;
}

/// In a set or a map, whose end is the null pointer.
Lowering::MaybeLowered Lowering::HostCalls::lookUp() {
  StringRef Class = nameOf(libraryClassOf(objectTypeOf(Call.Object))),
            Name = Call.Name;
  if (!Class.ends_with("set") && !Class.ends_with("map"))
    return std::nullopt;
  bool GivesIterator = isIterator(Call.Whole->getType(), Layout);
  if (GivesIterator && (Name == "end" || Name == "cend"))
    return givePosition(B.constant(ir::Type::Ptr, 0));
  if (Given.size() != 1 ||
      !Outer.typeOf(Given[0])->isIntegralOrEnumerationType() ||
      !(llvm::is_contained({"count", "contains", "at"}, Name) ||
        (Name == "find" && GivesIterator)))
    return std::nullopt;
  ValueId Key = Outer.value(Given[0]), Found = isAmong(Key, Call.Object);
  if (Name == "count" || Name == "contains")
    return B.convert(Found, Outer.scalarAt(Call.Whole));
  // The item is a local that nothing has written, so its contents are opaque.
  ValueId Item = B.slot(0);
  B.emit(Op::Clobber, ir::Type::Void, Item);
  if (Name == "find")
    return givePosition(select(Found, Item, B.constant(ir::Type::Ptr, 0)));
  require(Found);
  return Item;
}

/// The container of `x.begin()`, `std::begin(x)` or an array `x`.
static const Expr *containerBegunBy(const Expr *First) {
  const Expr *Bare = First->IgnoreUnlessSpelledInSource();
  if (const auto *Method = dyn_cast<CXXMemberCallExpr>(Bare))
    return nameOf(Method->getMethodDecl()).ends_with("begin")
               ? Method->getImplicitObjectArgument()
               : First;
  const auto *Plain = dyn_cast<CallExpr>(Bare);
  return Plain && Plain->getNumArgs() == 1 &&
                 nameOf(Plain->getDirectCallee()).ends_with("begin")
             ? Plain->getArg(0)
             : Bare;
}

Lowering::MaybeLowered Lowering::HostCalls::searchRange() {
  StringRef Name = Call.Name;
  if (Given.size() < 3 || libraryOf(Call.Callee) != Library::Std ||
      !llvm::is_contained({"find", "count", "binary_search", "find_if",
                           "count_if", "any_of", "all_of", "none_of"},
                          Name))
    return std::nullopt;
  bool GivesPosition = Name.starts_with("find");
  if (QualType Ty = Call.Whole->getType();
      GivesPosition && !Ty->isPointerType() && !isIterator(Ty, Layout))
    return std::nullopt;
  const Expr *Sought = Given[2]->IgnoreUnlessSpelledInSource();
  ValueId Found = None;
  if (const auto *Lambda = dyn_cast<LambdaExpr>(Sought)) {
    llvm::SmallVector<ValueId> Captured;
    for (const Expr *Each : Lambda->capture_inits())
      if (Each && Outer.typeOf(Each)->isIntegralOrEnumerationType())
        Captured.push_back(Outer.value(Each));
    Found = unknown(ir::Type::Bool, Captured);
  } else if (Outer.typeOf(Sought)->isIntegralOrEnumerationType()) {
    Found = isAmong(Outer.value(Sought), containerBegunBy(Given[0]));
  } else {
    return std::nullopt;
  }
  if (Name.starts_with("count"))
    return select(Found, unknown(ir::Type::I64), B.constant(ir::Type::I64, 0));
  if (!GivesPosition)
    return Found;
  // Which element it is stays unknown, but it is not the end.
  ValueId Item = B.slot(0);
  B.emit(Op::Clobber, ir::Type::Void, Item);
  return givePosition(select(Found, Item, position(Given[1])));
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
