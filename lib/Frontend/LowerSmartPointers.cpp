// A local `std::unique_ptr` or `std::shared_ptr` that is the only way to its
// object. That object is as good as a local itself.

#include "Frontend/FunctionParts.h"
#include "Frontend/LibraryTypes.h"
#include "Frontend/Lowering.h"

using namespace clang;

namespace warplint {

/// Whether the part of type Base lies at the start of the object.
static bool startsWith(const CXXRecordDecl *Whole, const CXXRecordDecl *Base) {
  while (!declaresSameEntity(Whole, Base)) {
    if (Whole->getNumBases() != 1 || Whole->getNumVBases())
      return false;
    const CXXRecordDecl *Next =
        Whole->bases_begin()->getType()->getAsCXXRecordDecl();
    if (!Next || Next->isPolymorphic() != Whole->isPolymorphic())
      return false;
    Whole = Next;
  }
  return true;
}

/// Whether the function never copies, moves, changes or hands on the pointer.
static bool isOnlyDereferenced(const VarDecl *Pointer,
                               const FunctionDecl &Function) {
  auto NamesIt = [&](const Stmt *S) {
    const auto *Name = dyn_cast_or_null<DeclRefExpr>(S);
    return Name && Name->getDecl() == Pointer;
  };
  int OtherUses = 0;
  forEachPart(Function, [&](const Stmt &S) {
    OtherUses += NamesIt(&S);
    if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(&S);
        Operator && (Operator->getOperator() == OO_Arrow ||
                     Operator->getOperator() == OO_Star))
      OtherUses -= NamesIt(Operator->getArg(0)->IgnoreParenImpCasts());
    else if (const auto *Method = dyn_cast<CXXMemberCallExpr>(&S);
             Method && nameOf(Method->getMethodDecl()) == "get")
      OtherUses -=
          NamesIt(Method->getImplicitObjectArgument()->IgnoreParenImpCasts());
  });
  return OtherUses == 0;
}

/// The one constructor that takes so many arguments, if they need neither a
/// constructor nor a conversion but between numbers. `make_unique` hides the
/// compiler's choice.
static const FunctionDecl *onlyConstructorFor(const CXXRecordDecl *Class,
                                              ArrayRef<const Expr *> Given) {
  ASTContext &Context = Class->getASTContext();
  const CXXConstructorDecl *Found = nullptr;
  if (Class->hasInheritedConstructor())
    return nullptr;
  for (const Decl *Member : Class->decls()) {
    const auto *Each =
        dyn_cast_or_null<CXXConstructorDecl>(Member->getAsFunction());
    if (!Each || Each->isCopyOrMoveConstructor() ||
        Given.size() < Each->getMinRequiredArguments() ||
        Given.size() > Each->getNumParams())
      continue;
    if (Found || Member->isTemplateDecl())
      return nullptr;
    Found = Each;
  }
  auto TakesAsItIs = [&](const ParmVarDecl *Param, const Expr *Each) {
    QualType Wanted = Param->getType(), Has = Each->getType();
    return (Wanted->isArithmeticType() && Has->isArithmeticType()) ||
           (Context.hasSimilarType(Wanted.getNonReferenceType(), Has) &&
            (!Wanted->isRecordType() ||
             (isUsers(Wanted->getAsRecordDecl()) &&
              Wanted.isTriviallyCopyableType(Context))));
  };
  return Found && std::equal(Given.begin(), Given.end(), Found->param_begin(),
                             [&](const Expr *Each, const ParmVarDecl *Param) {
                               return TakesAsItIs(Param, Each);
                             })
             ? definitionToEnter(Found)
             : nullptr;
}

/// The `new` or the call that gives a smart pointer its object.
static const Expr *makerIn(const Expr *Init) {
  Init = Init->IgnoreImplicit()->IgnoreParenCasts();
  const auto *Wrapped = dyn_cast<CXXConstructExpr>(Init);
  if (!Wrapped || smartPointeeOf(Wrapped->getType()).isNull() ||
      !Wrapped->getNumArgs() ||
      (Wrapped->getNumArgs() > 1 &&
       !isa<CXXDefaultArgExpr>(Wrapped->getArg(1))))
    return Init->IgnoreImplicit();
  return makerIn(Wrapped->getArg(0));
}

bool Lowering::declareOwner(const VarDecl *Pointer, ValueId Place) {
  QualType Pointee = smartPointeeOf(Pointer->getType());
  if (Pointee.isNull() || !Pointee->isRecordType() || !Pointer->getInit() ||
      Function->isDependentContext())
    return false;
  const Expr *Maker = makerIn(Pointer->getInit());
  const auto *New = dyn_cast<CXXNewExpr>(Maker);
  CallSite Call = isa<CallExpr>(Maker) ? describeCall(Maker) : CallSite();
  QualType Ty;
  if (New && !New->isArray() && !New->getNumPlacementArgs())
    Ty = New->getAllocatedType();
  else if (Call.Callee && libraryOf(Call.Callee) == Library::Std &&
           (Call.Name == "make_unique" || Call.Name == "make_shared"))
    Ty = smartPointeeOf(Maker->getType());
  const CXXRecordDecl *Class = Ty.isNull() ? nullptr : Ty->getAsCXXRecordDecl();
  if (!Class || !isUsers(Class) || !Layout.sizeOf(Ty) ||
      !startsWith(Class, Pointee->getAsCXXRecordDecl()) ||
      // A library's base, such as `enable_shared_from_this`, may hand it out.
      !Class->forallBases(
          [](const CXXRecordDecl *Base) { return isUsers(Base); }) ||
      !isOnlyDereferenced(Pointer, *Function))
    return false;
  const FunctionDecl *Constructor =
      New ? nullptr : onlyConstructorFor(Class, Call.Arguments);
  if (New ? !New->getInitializer() : !Constructor)
    return false;

  Call.Target = B.slot(Layout.sizeOf(Ty));
  if (New) {
    initialise(Call.Target, Ty, New->getInitializer());
  } else {
    enter(Call, Constructor);
    bindVirtualMethods(Call.Target, Ty);
  }
  B.store(Place, Call.Target);
  addLocal(Call.Target, Ty);
  return true;
}

} // namespace warplint
