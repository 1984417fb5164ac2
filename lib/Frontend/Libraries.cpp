#include "Frontend/Libraries.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringSwitch.h"

using namespace clang;

namespace warplint {

StringRef nameOf(const NamedDecl *D) {
  return D && D->getIdentifier() ? D->getName() : StringRef();
}

Library libraryOf(const Decl *D) {
  Library Found = Library::None;
  for (const DeclContext *Scope = D->getDeclContext(); Scope;
       Scope = Scope->getParent()) {
    const auto *Namespace = dyn_cast<NamespaceDecl>(Scope);
    if (!Namespace || Found != Library::None)
      continue;
    StringRef Name = nameOf(Namespace);
    // Projects keep code of their own in namespaces called cuda and wmma.
    bool IsTheirs = !isUsers(D);
    Found =
        llvm::StringSwitch<Library>(Name)
            .Case("std", Library::Std)
            .Case("cooperative_groups", Library::CooperativeGroups)
            .Case("cub", Namespace->getParent()->isTranslationUnit() || IsTheirs
                             ? Library::Cub
                             : Found)
            .Case("wmma", IsTheirs ? Library::Wmma : Found)
            .Case("thrust", Library::Thrust)
            .Case("cuda",
                  IsTheirs && Namespace->getParent()->isTranslationUnit()
                      ? Library::Libcudacxx
                      : Found)
            .Default(Found);
  }
  return Found;
}

bool isUsers(const Decl *D) {
  SourceLocation Where = D->getLocation();
  if (const auto *Function = dyn_cast<FunctionDecl>(D);
      Function && Function->isImplicit() && Function->getBuiltinID())
    return false;
  return Where.isValid() &&
         !D->getASTContext().getSourceManager().isInSystemHeader(Where);
}

const ir::Primitive *findIntrinsic(StringRef Name) {
  const ir::Primitive *Row = ir::findPrimitive(ir::Family::Intrinsic, Name);
  return Row ? Row : ir::findPrimitive(ir::Family::Legacy, Name);
}

static std::optional<uint64_t> integerAt(const TemplateArgumentList *Arguments,
                                         unsigned Position) {
  if (!Arguments || Position >= Arguments->size() ||
      Arguments->get(Position).getKind() != TemplateArgument::Integral)
    return std::nullopt;
  return Arguments->get(Position).getAsIntegral().getLimitedValue();
}

static const TemplateArgumentList *argumentsOf(const CXXRecordDecl *Class) {
  const auto *Instance =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(Class);
  return Instance ? &Instance->getTemplateArgs() : nullptr;
}

std::optional<uint64_t> integerArgument(const CXXRecordDecl *Class,
                                        unsigned Position) {
  return integerAt(argumentsOf(Class), Position);
}

std::optional<uint64_t> integerArgument(const FunctionDecl *Function,
                                        unsigned Position) {
  return integerAt(Function->getTemplateSpecializationArgs(), Position);
}

QualType typeArgument(const CXXRecordDecl *Class, unsigned Position) {
  const TemplateArgumentList *Arguments = argumentsOf(Class);
  if (!Arguments || Position >= Arguments->size() ||
      Arguments->get(Position).getKind() != TemplateArgument::Type)
    return {};
  return Arguments->get(Position).getAsType();
}

const CXXRecordDecl *classOf(const Expr *Object) {
  QualType Ty = Object->IgnoreParenImpCasts()->getType();
  return Ty->isPointerType() ? Ty->getPointeeCXXRecordDecl()
                             : Ty->getAsCXXRecordDecl();
}

bool isKernel(const FunctionDecl *Function) {
  return Function->getMostRecentDecl()->hasAttr<CUDAGlobalAttr>();
}

bool isDeviceCode(const FunctionDecl *Function) {
  return isKernel(Function) || Function->hasAttr<CUDADeviceAttr>();
}

bool hasAnnotation(const Decl *D, StringRef Text) {
  return llvm::any_of(
      D->specific_attrs<AnnotateAttr>(),
      [&](const AnnotateAttr *Note) { return Note->getAnnotation() == Text; });
}

/// half and its kin: the toolkit computes with them in assembly.
static bool isReducedFloat(const RecordDecl *Class) {
  StringRef Name = nameOf(Class);
  return Name.starts_with("__half") || Name.starts_with("__nv_");
}

static bool isReducedFloat(QualType Ty) {
  return isReducedFloat(Ty.getNonReferenceType()->getAsRecordDecl());
}

static bool isWorthEntering(const FunctionDecl *Function, Library From) {
  StringRef Name = nameOf(Function);
  if (findIntrinsic(Name))
    return false;
  if (const auto *Method = dyn_cast<CXXMethodDecl>(Function)) {
    // Containers and streams own memory, and there is nothing to learn in them.
    if (!Method->getParent()->hasTrivialDestructor() ||
        isReducedFloat(Method->getParent()))
      return false;
  }
  if (isReducedFloat(Function->getReturnType()) ||
      llvm::any_of(Function->parameters(), [](const ParmVarDecl *Param) {
        return isReducedFloat(Param->getType());
      }))
    return From == Library::Std && Function->isConstexpr();
  return From != Library::Std || Function->isConstexpr() || Name == "swap" ||
         (Name == "accumulate" && Function->getReturnType()->isIntegerType());
}

/// Whether a library's function is written in what lowering knows: a stand-in
/// that says so, or one of libcu++'s wrappers of PTX.
static bool isModel(const FunctionDecl *Function) {
  for (const DeclContext *Scope = Function->getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Namespace = dyn_cast<NamespaceDecl>(Scope);
        nameOf(Namespace) == "ptx")
      return true;
  return hasAnnotation(Function, "warplint_model");
}

bool mayActOnOtherThreads(const FunctionDecl *Function) {
  const auto *Class = dyn_cast<CXXRecordDecl>(Function->getDeclContext());
  switch (libraryOf(Function)) {
  case Library::Thrust:
  case Library::Wmma:
    return false;
  case Library::CooperativeGroups:
    return Function->getOverloadedOperator() != OO_Call;
  case Library::Cub: {
    // Its loads and stores may carry a signal.
    StringRef Name = nameOf(Class ? cast<NamedDecl>(Class) : Function);
    return llvm::any_of(
        std::array{"agent", "bar", "block", "grid", "load", "match", "prefix",
                   "shfl", "shuffle", "store", "sync", "tile", "warp"},
        [&](StringRef Word) { return Name.contains_insensitive(Word); });
  }
  default:
    return true;
  }
}

const FunctionDecl *definitionToEnter(const FunctionDecl *Function) {
  const FunctionDecl *Definition = nullptr;
  if (!Function->hasBody(Definition) || !Definition->getBody() ||
      Definition->isInvalidDecl())
    return nullptr;
  Library From = libraryOf(Definition);
  if (isParallel(From)) {
    // Constant sizes, and the bits of CUB's keys, are plain code.
    const auto *Class = dyn_cast<CXXRecordDecl>(Definition->getDeclContext());
    bool IsPlain =
        (Definition->isConstexpr() &&
         (!hasPrimitives(From) ||
          (From == Library::Cub && !mayActOnOtherThreads(Definition)))) ||
        (From == Library::Cub && Class && nameOf(Class).ends_with("Traits")) ||
        isModel(Definition);
    return IsPlain ? Definition : nullptr;
  }
  return isUsers(Definition) || isWorthEntering(Definition, From) ? Definition
                                                                  : nullptr;
}

} // namespace warplint
