#include "Frontend/CallGraph.h"
#include "Frontend/Libraries.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"

using namespace clang;

namespace warplint {
using ir::FunctionId;

/// How many callers above a launch are run.
constexpr unsigned MaxLauncherLevels = 4;

const FunctionDecl *patternOf(const FunctionDecl *Function) {
  const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
  return Pattern ? Pattern : Function;
}

bool CallGraph::Node::isHelper() const {
  return HasSites && !LeadsToKernel &&
         (Decl->hasAttr<CUDADeviceAttr>() || isLambdaCallOperator(Decl));
}

CallGraph::CallGraph(ASTContext &Context) {
  // What a precompiled header holds is found only if the unit names it.
  for (const Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    collect(D);
  for (FunctionId Id = 0; Id < Nodes.size(); ++Id) {
    const FunctionDecl *Function = definitionToEnter(Nodes[Id].Decl);
    if (!Function)
      continue;
    walk(Function->getBody(), Id);
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Initialiser : Constructor->inits())
        walk(Initialiser->getInit(), Id);
  }
  spreadToCallers(&Node::HasSites);
  spreadToCallers(&Node::LeadsToKernel);
  markSparePatterns();
}

void CallGraph::markSparePatterns() {
  llvm::DenseSet<SourceLocation> Instantiated;
  for (const Node &Each : Nodes)
    if (!Each.Decl->isDependentContext() && definitionToEnter(Each.Decl))
      Instantiated.insert(patternOf(Each.Decl)->getLocation());
  for (Node &Each : Nodes)
    Each.IsSparePattern = Each.Decl->isDependentContext() &&
                          Instantiated.contains(Each.Decl->getLocation());
}

FunctionId CallGraph::idOf(const FunctionDecl *Function) {
  auto [Entry, IsNew] =
      Ids.try_emplace(Function->getCanonicalDecl(), Nodes.size());
  if (IsNew) {
    const FunctionDecl *Definition = Function->getDefinition();
    Nodes.push_back({Definition ? Definition : Function});
    Nodes.back().LeadsToKernel = isKernel(Function);
  }
  return Entry->second;
}

static bool isInstantiated(const FunctionDecl *Function) {
  return Function->isTemplateInstantiation() && Function->getBody() &&
         !Function->isInvalidDecl();
}

void CallGraph::collect(const Decl *D) {
  if (!isUsers(D))
    return;
  if (const auto *Function = dyn_cast<FunctionDecl>(D)) {
    if (Function->doesThisDeclarationHaveABody() && !Function->isImplicit())
      idOf(Function);
  } else if (const auto *Template = dyn_cast<FunctionTemplateDecl>(D)) {
    collect(Template->getTemplatedDecl());
    if (Template->isCanonicalDecl())
      for (const FunctionDecl *Instance : Template->specializations())
        if (isInstantiated(Instance))
          idOf(Instance);
  } else if (const auto *Class = dyn_cast<ClassTemplateDecl>(D)) {
    collect(Class->getTemplatedDecl());
    if (Class->isCanonicalDecl())
      for (const ClassTemplateSpecializationDecl *Instance :
           Class->specializations())
        if (Instance->getSpecializationKind() == TSK_ImplicitInstantiation)
          collect(Instance);
  } else if (const auto *Friend = dyn_cast<FriendDecl>(D)) {
    if (Friend->getFriendDecl())
      collect(Friend->getFriendDecl());
  } else if (const auto *Variable = dyn_cast<VarDecl>(D)) {
    walk(Variable->getInit(), ir::None);
  } else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(D)) {
    for (const Decl *Member : cast<DeclContext>(D)->noload_decls())
      collect(Member);
  }
}

void CallGraph::noteName(const Decl *Named, FunctionId Owner) {
  const FunctionDecl *Function = Named->getAsFunction();
  if (Owner != ir::None) {
    const FunctionDecl *User = Nodes[Owner].Decl;
    if (Named->hasAttr<CUDAConstantAttr>() && !isDeviceCode(User))
      SetByHost.insert(Named->getCanonicalDecl());
    Library From = Function ? libraryOf(Function) : Library::None;
    Nodes[Owner].HasSites |=
        Function ? hasPrimitives(From) || findIntrinsic(nameOf(Function))
                 : Named->hasAttr<CUDASharedAttr>();
  }
  if (!Function || !definitionToEnter(Function))
    return;
  Node &Callee = Nodes[idOf(Function)];
  if (Owner == ir::None)
    Callee.IsInTable = true;
  else
    Callee.NamedBy.insert(Owner);
}

bool CallGraph::isSetByHost(const Decl *Variable) const {
  return SetByHost.contains(Variable->getCanonicalDecl());
}

void CallGraph::walk(const Stmt *Body, FunctionId Owner) {
  llvm::SmallVector<const Stmt *, 64> Work{Body};
  while (!Work.empty()) {
    const Stmt *S = Work.pop_back_val();
    if (!S)
      continue;
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      idOf(Lambda->getCallOperator());
      llvm::append_range(Work, Lambda->capture_inits());
      continue;
    }
    if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
      noteName(Name->getDecl(), Owner);
    } else if (const auto *Member = dyn_cast<MemberExpr>(S)) {
      noteName(Member->getMemberDecl(), Owner);
    } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(S)) {
      noteName(Construction->getConstructor(), Owner);
    } else if (const auto *Overloads = dyn_cast<OverloadExpr>(S)) {
      for (const NamedDecl *Each : Overloads->decls())
        noteName(Each->getUnderlyingDecl(), Owner);
      if (const IdentifierInfo *Spelling =
              Overloads->getName().getAsIdentifierInfo();
          Spelling && Owner != ir::None)
        Nodes[Owner].HasSites |= findIntrinsic(Spelling->getName()) != nullptr;
    } else if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S)) {
      Work.push_back(Default->getExpr());
    } else if (isa<AsmStmt>(S) && Owner != ir::None) {
      Nodes[Owner].HasSites = true;
    }
    llvm::copy(S->children(), std::back_inserter(Work));
  }
}

void CallGraph::spreadToCallers(bool Node::*Property) {
  llvm::SmallVector<FunctionId> Work;
  for (FunctionId Id = 0; Id < Nodes.size(); ++Id)
    if (Nodes[Id].*Property)
      Work.push_back(Id);
  while (!Work.empty())
    for (FunctionId Caller : Nodes[Work.pop_back_val()].NamedBy)
      if (!std::exchange(Nodes[Caller].*Property, true))
        Work.push_back(Caller);
}

std::vector<FunctionId> CallGraph::launchersOf(FunctionId Kernel) const {
  // A template's own text names what only its instantiations call.
  auto CallersOf = [&](FunctionId Id) {
    llvm::SmallVector<FunctionId> Callers;
    for (FunctionId Caller : Nodes[Id].NamedBy)
      if (Caller != Id && !isKernel(Nodes[Caller].Decl))
        Callers.push_back(Caller);
    auto IsPattern = [&](FunctionId Each) {
      return Nodes[Each].Decl->isDependentContext();
    };
    if (!llvm::all_of(Callers, IsPattern))
      llvm::erase_if(Callers, IsPattern);
    return Callers;
  };
  std::vector<FunctionId> Outermost;
  std::vector<std::pair<FunctionId, unsigned>> Queue;
  llvm::DenseSet<FunctionId> Visited;
  for (FunctionId Namer : CallersOf(Kernel))
    if (Visited.insert(Namer).second)
      Queue.emplace_back(Namer, 0);
  for (size_t At = 0; At < Queue.size(); ++At) {
    auto [Id, Level] = Queue[At];
    // A lambda is part of the function that it stands in.
    bool IsLambda = isLambdaCallOperator(Nodes[Id].Decl);
    llvm::SmallVector<FunctionId> Callers = CallersOf(Id);
    if (!IsLambda && (Callers.empty() || Level == MaxLauncherLevels)) {
      Outermost.push_back(Id);
      continue;
    }
    for (FunctionId Caller : Callers)
      if (Visited.insert(Caller).second)
        Queue.emplace_back(Caller, Level + !IsLambda);
  }
  return Outermost;
}

} // namespace warplint
