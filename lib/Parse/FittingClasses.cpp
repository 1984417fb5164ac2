#include "Parse/FittingClasses.h"
#include "Frontend/FunctionParts.h"
#include "Frontend/Libraries.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/SetOperations.h"
#include "llvm/ADT/SetVector.h"

using namespace clang;

namespace warplint {

static QualType withoutPointers(QualType Ty) {
  while (!Ty.isNull() && !Ty->getPointeeType().isNull())
    Ty = Ty->getPointeeType();
  return Ty;
}

/// The last name in the spelling of a dependent type, or nothing.
static StringRef nameOfDependent(QualType Ty) {
  Ty = withoutPointers(Ty);
  if (Ty.isNull() || !Ty->isDependentType())
    return "";
  if (const auto *Alias = Ty->getAs<TypedefType>())
    return nameOf(Alias->getDecl());
  if (const auto *Param = Ty->getAs<TemplateTypeParmType>())
    return nameOf(Param->getDecl());
  if (const auto *Nested = Ty->getAs<DependentNameType>())
    return Nested->getIdentifier()->getName();
  return "";
}

void addAskedMembers(const FunctionDecl &Pattern, AskedMembers &Asked) {
  auto Ask = [&](QualType Owner, const IdentifierInfo *Member) {
    if (StringRef Name = nameOfDependent(Owner); Member && !Name.empty())
      Asked[Name].emplace(Member->getName());
  };
  auto AskScope = [&](NestedNameSpecifier Scope, const IdentifierInfo *Member) {
    if (Scope.getKind() == NestedNameSpecifier::Kind::Type)
      Ask(QualType(Scope.getAsType(), 0), Member);
  };
  auto ReadType = [&](QualType Ty) {
    if (const auto *Nested = withoutPointers(Ty)->getAs<DependentNameType>())
      AskScope(Nested->getQualifier(), Nested->getIdentifier());
  };
  for (const ParmVarDecl *Param : Pattern.parameters())
    ReadType(Param->getType());
  forEachPart(Pattern, [&](const Stmt &S) {
    if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(&S)) {
      Ask(Member->getBaseType(), Member->getMember().getAsIdentifierInfo());
    } else if (const auto *Name = dyn_cast<DependentScopeDeclRefExpr>(&S)) {
      AskScope(Name->getQualifier(), Name->getDeclName().getAsIdentifierInfo());
    } else if (const auto *Declarations = dyn_cast<DeclStmt>(&S)) {
      for (const Decl *Each : Declarations->decls())
        if (const auto *Alias = dyn_cast<TypedefNameDecl>(Each))
          ReadType(Alias->getUnderlyingType());
        else if (const auto *Variable = dyn_cast<VarDecl>(Each))
          ReadType(Variable->getType());
    }
  });
}

/// For a base that depends on arguments, the text of its template.
static const CXXRecordDecl *classOf(const CXXBaseSpecifier &Base) {
  const CXXRecordDecl *Class = Base.getType()->getAsCXXRecordDecl();
  if (const auto *Named = Base.getType()->getAs<TemplateSpecializationType>();
      Named && !Class)
    if (const auto *Template = dyn_cast_or_null<ClassTemplateDecl>(
            Named->getTemplateName().getAsTemplateDecl()))
      Class = Template->getTemplatedDecl();
  return Class ? Class->getDefinition() : nullptr;
}

using ClassSet = llvm::SmallSetVector<const CXXRecordDecl *, 4>;

static ClassSet withBases(const CXXRecordDecl &Class) {
  ClassSet Parts;
  Parts.insert(&Class);
  for (size_t At = 0; At < Parts.size(); ++At)
    for (const CXXBaseSpecifier &Base : Parts[At]->bases())
      if (const CXXRecordDecl *Part = classOf(Base))
        Parts.insert(Part);
  return Parts;
}

static MemberNames membersOf(const CXXRecordDecl &Class) {
  MemberNames Members;
  for (const CXXRecordDecl *Part : withBases(Class))
    for (const Decl *Each : Part->decls()) {
      if (const auto *Enumeration = dyn_cast<EnumDecl>(Each))
        for (const EnumConstantDecl *Constant : Enumeration->enumerators())
          Members.emplace(nameOf(Constant));
      if (const auto *Named = dyn_cast<NamedDecl>(Each))
        Members.emplace(nameOf(Named));
    }
  return Members;
}

std::vector<CXXRecordDecl *>
findFittingClasses(ArrayRef<CXXRecordDecl *> Classes,
                   const MemberNames &Asked) {
  std::vector<CXXRecordDecl *> Best;
  size_t Most = 0;
  for (CXXRecordDecl *Each : Classes) {
    size_t Count = llvm::set_intersection(Asked, membersOf(*Each)).size();
    if (!areEnough(Count, Asked) || Count < Most)
      continue;
    if (std::exchange(Most, Count) < Count)
      Best.clear();
    // A base is defined before what derives from it.
    ClassSet Parts = withBases(*Each);
    llvm::erase_if(
        Best, [&](CXXRecordDecl *Earlier) { return Parts.contains(Earlier); });
    Best.push_back(Each);
  }
  llvm::sort(Best, [](const CXXRecordDecl *A, const CXXRecordDecl *B) {
    return std::pair(membersOf(*A).size(), A->getLocation()) <
           std::pair(membersOf(*B).size(), B->getLocation());
  });
  return Best;
}

} // namespace warplint
