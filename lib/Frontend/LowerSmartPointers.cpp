// `std::unique_ptr` and `std::shared_ptr`. Whatever its real layout, each
// starts with the address of its object.

#include "Frontend/HostCalls.h"
#include "Frontend/LibraryTypes.h"

using namespace clang;

namespace warplint {
using ir::None;

/// Null unless the type is a smart pointer.
static QualType pointeeOf(QualType Ty) {
  const auto *Class =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(libraryClassOf(Ty));
  if (!Class ||
      !llvm::is_contained({"unique_ptr", "shared_ptr"}, nameOf(Class)) ||
      Class->getTemplateArgs()[0].getKind() != TemplateArgument::Type)
    return {};
  return Class->getTemplateArgs()[0].getAsType();
}

/// Whether the part of type Base lies at the start of the object.
static bool startsWith(ASTContext &Context, QualType Whole, QualType Base) {
  while (!Context.hasSameUnqualifiedType(Whole, Base)) {
    const CXXRecordDecl *Class = Whole->getAsCXXRecordDecl();
    if (!Class || !Class->hasDefinition() || Class->getNumBases() != 1 ||
        Class->getNumVBases())
      return false;
    Whole = Class->bases_begin()->getType();
    const CXXRecordDecl *Next = Whole->getAsCXXRecordDecl();
    if (!Next || Next->isPolymorphic() != Class->isPolymorphic())
      return false;
  }
  return true;
}

/// The one constructor that takes so many arguments, if they need no conversion
/// but between numbers. `make_unique` hides the compiler's choice.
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
    if (Found || Each->isTemplated())
      return nullptr;
    Found = Each;
  }
  if (!Found)
    return nullptr;
  for (auto [Param, Each] : llvm::zip(Found->parameters(), Given)) {
    QualType Wanted = Param->getType(), Has = Each->getType();
    if (!Context.hasSimilarType(Wanted.getNonReferenceType(), Has) &&
        !(Wanted->isArithmeticType() && Has->isArithmeticType()))
      return nullptr;
  }
  return definitionToEnter(Found);
}

Lowering::MaybeLowered Lowering::HostCalls::makeObject(QualType Ty) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  const FunctionDecl *Constructor =
      Outer.makesObjectOnce(Ty) ? onlyConstructorFor(Class, Given) : nullptr;
  if (!Constructor)
    return std::nullopt;
  CallSite Construction = Call;
  Construction.Target = B.slot(Layout.sizeOf(Ty));
  Outer.enter(Construction, Constructor);
  Outer.bindVirtualMethods(Construction.Target, Ty);
  B.store(Call.Target, Construction.Target);
  return None;
}

/// Gives the smart pointer the object of another pointer, smart or plain.
bool Lowering::HostCalls::pointAt(llvm::function_ref<ValueId()> Target,
                                  QualType Pointee) {
  if (Given.empty() || (Given.size() > 1 && !isa<CXXDefaultArgExpr>(Given[1])))
    return false;
  QualType From = Given[0]->getType();
  bool IsPlain = From->isPointerType();
  From = IsPlain ? From->getPointeeType() : pointeeOf(objectTypeOf(Given[0]));
  if (From.isNull() || !From->isRecordType() ||
      !startsWith(Outer.Context, From, Pointee))
    return false;
  ValueId Object = IsPlain ? Outer.value(Given[0])
                           : B.load(ir::Type::Ptr, Outer.address(Given[0]));
  B.store(Target(), Object);
  return true;
}

Lowering::MaybeLowered Lowering::HostCalls::smartPointer() {
  QualType Pointee = pointeeOf(Call.Object ? objectTypeOf(Call.Object)
                                           : Call.Whole->getType());
  if (Pointee.isNull())
    return std::nullopt;
  if (Call.Object) {
    OverloadedOperatorKind Operator = Call.Callee->getOverloadedOperator();
    if (Call.Name == "get" || Operator == OO_Arrow || Operator == OO_Star)
      return B.load(ir::Type::Ptr, Outer.pointerTo(Call.Object));
    ValueId Own = None;
    if ((Call.Name == "reset" || Operator == OO_Equal) &&
        pointAt([&] { return Own = Outer.pointerTo(Call.Object); }, Pointee))
      return Operator == OO_Equal ? Own : None;
  } else if (Call.Target != None) {
    if (Call.Name == "make_unique" || Call.Name == "make_shared")
      return makeObject(Pointee);
    if (isa<CXXConstructorDecl>(Call.Callee) &&
        pointAt([&] { return Call.Target; }, Pointee))
      return None;
  }
  return std::nullopt;
}

} // namespace warplint
