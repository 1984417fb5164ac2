// Look-ups in sets, maps and ranges.

#include "Frontend/HostCalls.h"
#include "Frontend/LibraryTypes.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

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

/// The items of a container that is a short list which nothing changes.
const InitListExpr *Lowering::HostCalls::fixedListOf(const Expr *Container) {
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
  return List && List->getNumInits() <= MaxListedItems ? List : nullptr;
}

/// The key or the value of an item of a map. Null if it is no pair.
static const Expr *partOfPair(const Expr *Item, unsigned Position) {
  const auto *Pair = dyn_cast<CXXConstructExpr>(Item->IgnoreImplicit());
  return Pair && Pair->getNumArgs() == 2
             ? Pair->getArg(Position)->IgnoreImplicit()
             : nullptr;
}

/// Whether a container holds the key: opaque, unless it is a list of constants
/// that nothing changes.
ir::ValueId Lowering::HostCalls::isAmong(ValueId Key, const Expr *Container) {
  const InitListExpr *List = fixedListOf(Container);
  if (!List)
    return unknown(ir::Type::Bool, Key);
  llvm::SmallVector<ValueId> Keys;
  for (const Expr *Item : List->inits()) {
    const Expr *OfPair = partOfPair(Item, 0);
    Keys.push_back(Outer.folded(OfPair ? OfPair : Item));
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

/// What a fixed map of numbers or functions holds for the key, or None.
ir::ValueId Lowering::HostCalls::mappedValue(ValueId Key, QualType Mapped) {
  // A look-up in any other map may be written through.
  const InitListExpr *List = objectTypeOf(Call.Object).isConstQualified()
                                 ? fixedListOf(Call.Object)
                                 : nullptr;
  if (!List || !(Mapped->isIntegralOrEnumerationType() ||
                 Mapped->isFunctionPointerType()))
    return None;
  llvm::SmallVector<std::pair<ValueId, ValueId>> Items;
  for (const Expr *Item : List->inits()) {
    const Expr *Own = partOfPair(Item, 0), *Held = partOfPair(Item, 1);
    if (!Held)
      return None;
    const auto *Name = dyn_cast<DeclRefExpr>(Held->IgnoreParenCasts());
    Items.emplace_back(Outer.folded(Own),
                       Name && isa<FunctionDecl>(Name->getDecl())
                           ? Outer.addressOfVariable(Name->getDecl())
                           : Outer.folded(Held));
    if (Items.back().first == None || Items.back().second == None)
      return None;
  }
  ValueId Result = None;
  for (auto [Own, Held] : llvm::reverse(Items)) {
    Held = B.convert(Held, Layout.scalarOf(Mapped));
    Result = Result == None
                 ? Held
                 : select(B.arithmetic(Op::Eq, Key, Own), Held, Result);
  }
  return Result;
}

/// In a set or a map, whose end is the null pointer.
Lowering::MaybeLowered Lowering::HostCalls::lookUp() {
  const CXXRecordDecl *Container = libraryClassOf(objectTypeOf(Call.Object));
  StringRef Class = nameOf(Container), Name = Call.Name;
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
  if (const auto *Map = dyn_cast<ClassTemplateSpecializationDecl>(Container);
      Map && Class.ends_with("map") && libraryOf(Map) == Library::Std) {
    QualType KeyType = Map->getTemplateArgs()[0].getAsType(),
             Mapped = Map->getTemplateArgs()[1].getAsType();
    // An iterator leads to the pair.
    if (ValueId Held = mappedValue(Key, Mapped); Held != None)
      B.store(B.offset(Item, Name == "at"
                                 ? 0
                                 : llvm::alignTo(Layout.sizeOf(KeyType),
                                                 Layout.sizeOf(Mapped))),
              Held);
  }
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
    if (definitionToEnter(Call.Callee))
      return std::nullopt;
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

} // namespace warplint
