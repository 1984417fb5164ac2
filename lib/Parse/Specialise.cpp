#include "Parse/Specialise.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"
#include "clang/Sema/Template.h"
#include "clang/Sema/TemplateDeduction.h"

using namespace clang;

namespace warplint {

const TemplateParameterList *parametersOf(const FunctionDecl &Pattern) {
  const DeclContext *Around = Pattern.getDeclContext();
  if (const auto *Template = Pattern.getDescribedFunctionTemplate())
    return Around->isDependentContext() ? nullptr
                                        : Template->getTemplateParameters();
  const auto *Class = dyn_cast<CXXRecordDecl>(Around);
  return Class && !Class->isInvalidDecl() &&
                 !Class->getParent()->isDependentContext()
             ? Class->getDescribedTemplateParams()
             : nullptr;
}

static ClassTemplateDecl &primaryTemplateOf(const FunctionDecl &Method) {
  const CXXRecordDecl *Class = cast<CXXMethodDecl>(Method).getParent();
  if (const auto *Partial =
          dyn_cast<ClassTemplatePartialSpecializationDecl>(Class))
    return *Partial->getSpecializedTemplate();
  assert(Class->getDescribedClassTemplate() && "the class is no template");
  return *Class->getDescribedClassTemplate();
}

/// Null if the class is not made from the text that holds the pattern.
static FunctionDecl *instanceIn(const CXXRecordDecl &Class,
                                const FunctionDecl &Pattern) {
  for (CXXMethodDecl *Method : Class.methods())
    if (declaresSameEntity(Method->getInstantiatedFromMemberFunction(),
                           &Pattern))
      return Method;
  return nullptr;
}

llvm::SmallVector<FunctionDecl *> instancesOf(const FunctionDecl &Pattern) {
  llvm::SmallVector<FunctionDecl *> Instances;
  if (const auto *Template = Pattern.getDescribedFunctionTemplate())
    llvm::append_range(Instances, Template->specializations());
  else
    for (const auto *Class : primaryTemplateOf(Pattern).specializations())
      if (FunctionDecl *Method = instanceIn(*Class, Pattern))
        Instances.push_back(Method);
  llvm::erase_if(Instances,
                 std::not_fn(&FunctionDecl::isTemplateInstantiation));
  return Instances;
}

static TemplateArgumentListInfo listOf(ArrayRef<TemplateArgumentLoc> Arguments,
                                       SourceLocation Where) {
  TemplateArgumentListInfo List(Where, Where);
  for (const TemplateArgumentLoc &Each : Arguments)
    List.addArgument(Each);
  return List;
}

QualType classFor(Sema &Actions, ClassTemplateDecl &Template,
                  ArrayRef<TemplateArgumentLoc> Arguments) {
  SourceLocation Where = Template.getLocation();
  TemplateArgumentListInfo Given = listOf(Arguments, Where);
  return Actions.CheckTemplateIdType(
      ElaboratedTypeKeyword::None, TemplateName(&Template), Where, Given,
      /*Scope=*/nullptr, /*ForNestedNameSpecifier=*/false);
}

/// Puts the arguments into those that it gives its primary template.
static QualType classFor(Sema &Actions,
                         ClassTemplatePartialSpecializationDecl &Partial,
                         ArrayRef<TemplateArgumentLoc> Arguments) {
  llvm::SmallVector<TemplateArgument> Own;
  for (const TemplateArgumentLoc &Each : Arguments)
    Own.push_back(Each.getArgument());
  Sema::InstantiatingTemplate Substituting(Actions, Partial.getLocation(),
                                           &Partial);
  TemplateArgumentListInfo OfPrimary;
  if (Substituting.isInvalid() ||
      Actions.SubstTemplateArguments(
          Partial.getTemplateArgsAsWritten()->arguments(),
          MultiLevelTemplateArgumentList(&Partial, Own, /*Final=*/true),
          OfPrimary))
    return {};
  return classFor(Actions, *Partial.getSpecializedTemplate(),
                  OfPrimary.arguments());
}

static FunctionDecl *specialiseMethod(Sema &Actions,
                                      const CXXMethodDecl &Pattern,
                                      ArrayRef<TemplateArgumentLoc> Arguments) {
  auto *Partial = dyn_cast<ClassTemplatePartialSpecializationDecl>(
      const_cast<CXXRecordDecl *>(Pattern.getParent()));
  QualType Class =
      Partial ? classFor(Actions, *Partial, Arguments)
              : classFor(Actions, primaryTemplateOf(Pattern), Arguments);
  if (Class.isNull() || !Actions.isCompleteType(Pattern.getLocation(), Class))
    return nullptr;
  const CXXRecordDecl *Instance = Class->getAsCXXRecordDecl();
  return Instance && !Instance->isInvalidDecl() ? instanceIn(*Instance, Pattern)
                                                : nullptr;
}

FunctionDecl *specialise(Sema &Actions, const FunctionDecl &Pattern,
                         ArrayRef<TemplateArgumentLoc> Arguments) {
  assert(parametersOf(Pattern) && "one list does not instantiate it");
  FunctionDecl *Instance = nullptr;
  if (FunctionTemplateDecl *Template = Pattern.getDescribedFunctionTemplate()) {
    TemplateArgumentListInfo Given = listOf(Arguments, Template->getLocation());
    sema::TemplateDeductionInfo Info(Template->getLocation());
    if (Actions.DeduceTemplateArguments(Template, &Given, Instance, Info,
                                        /*IsAddressOfFunction=*/true) !=
        TemplateDeductionResult::Success)
      return nullptr;
  } else {
    Instance =
        specialiseMethod(Actions, cast<CXXMethodDecl>(Pattern), Arguments);
  }
  return Instance && Instance->getTemplateSpecializationKind() !=
                         TSK_ExplicitSpecialization
             ? Instance
             : nullptr;
}

} // namespace warplint
