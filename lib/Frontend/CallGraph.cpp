#include "Frontend/CallGraph.h"
#include "Frontend/Libraries.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/ASTLambda.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclFriend.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"

using namespace clang;

namespace warplint {
using ir::FunctionId;

const FunctionDecl *patternOf(const FunctionDecl *Function) {
  const FunctionDecl *Pattern = Function->getTemplateInstantiationPattern();
  return Pattern ? Pattern : Function;
}

/// Whether the nearest function around a lambda that has a target of its own is
/// for the host alone.
static bool isInHostFunction(const FunctionDecl *Lambda) {
  for (const DeclContext *Up = Lambda->getParent(); Up; Up = Up->getParent())
    if (const auto *Around = dyn_cast<FunctionDecl>(Up)) {
      const auto *Device = Around->getAttr<CUDADeviceAttr>();
      if (!isLambdaCallOperator(Around) || (Device && !Device->isImplicit()))
        return !isDeviceCode(Around);
    }
  return false;
}

bool CallGraph::Node::isHelper() const {
  if (!HasSites || LeadsToKernel)
    return false;
  if (!isLambdaCallOperator(Decl))
    return Decl->hasAttr<CUDADeviceAttr>();
  // Clang marks every lambda for the device, and nvcc only those in device
  // code.
  if (const auto *Device = Decl->getAttr<CUDADeviceAttr>();
      Device && Device->isImplicit() && isInHostFunction(Decl))
    return false;
  // Only the function around a lambda can call it, and in a template's own text
  // such a call is not resolved.
  return isCalled() || IsPassed || IsBound ||
         Decl->getParent()->isDependentContext();
}

/// Goes through one body or initialiser, and notes how it uses each name.
class CallGraph::Walker {
public:
  Walker(CallGraph &Graph, FunctionId Owner)
      : Graph(Graph), Owner(Owner),
        OnDevice(isDeviceCode(Graph.Nodes[Owner].Decl) &&
                 !Graph.Nodes[Owner].Decl->hasAttr<CUDAHostAttr>()),
        OnHost(!isDeviceCode(Graph.Nodes[Owner].Decl) ||
               isLambdaCallOperator(Graph.Nodes[Owner].Decl)) {}
  Walker(CallGraph &Graph, const VarDecl *Table) : Graph(Graph), Table(Table) {}

  void walk(const Stmt *Body) {
    push(Body, Use::Other);
    while (!Work.empty()) {
      Item Next = Work.pop_back_val();
      Around = Next.Around;
      visit(Next.S, Next.How);
    }
  }

private:
  enum class Use : uint8_t { Other, Read, Call, LostCall, Symbol };
  /// What a node lies in, at any depth.
  struct Surroundings {
    bool Binding = false, Runner = false, Handler = false, StaticInit = false;
  };
  struct Item {
    const Stmt *S;
    Use How;
    Surroundings Around;
  };

  void push(const Stmt *S, Use How) {
    if (S)
      Work.push_back({S, How, Around});
  }

  bool isLocal(const LambdaExpr *Lambda) {
    if (!Lambda || Owner == ir::None)
      return false;
    Node &Own = Graph.Nodes[Owner];
    if (!Own.Parts)
      Own.Parts = findLocalLambdas(*Own.Decl);
    return Own.hasPart(Lambda);
  }

  void visit(const Stmt *S, Use How) {
    if (const LambdaExpr *Called = lambdaCalledBy(*S); isLocal(Called))
      push(Called->getBody(), Use::Other);
    if (const auto *Lambda = dyn_cast<LambdaExpr>(S)) {
      if (!isLocal(Lambda))
        Graph.idOf(Lambda->getCallOperator());
      for (const Expr *Captured : Lambda->capture_inits())
        push(Captured, Use::Other);
    } else if (const auto *Name = dyn_cast<DeclRefExpr>(S)) {
      noteName(Name->getDecl(), How, Name->getLocation());
    } else if (const auto *Member = dyn_cast<MemberExpr>(S)) {
      visitMember(Member, How);
    } else if (const auto *Cast = dyn_cast<CastExpr>(S)) {
      push(Cast->getSubExpr(),
           How == Use::Other && onlyReads(Cast) ? Use::Read : How);
    } else if (const auto *Call = dyn_cast<CallExpr>(S)) {
      visitCall(Call);
    } else if (const auto *Construction = dyn_cast<CXXConstructExpr>(S)) {
      const CXXConstructorDecl *Constructor = Construction->getConstructor();
      noteName(Constructor, Use::Call, {});
      visitArguments(Constructor, nameOf(Constructor->getParent()),
                     {Construction->getArgs(), Construction->getNumArgs()});
    } else if (const auto *Broken = dyn_cast<RecoveryExpr>(S)) {
      if (ArrayRef<const Expr *> Parts = Broken->subExpressions();
          !Parts.empty()) {
        push(Parts.front(), Use::LostCall);
        // An unknown launch macro is given its kernel first.
        if (Parts.size() > 1 &&
            calleeName(Parts.front()).contains_insensitive("launch"))
          push(Parts[1], Use::LostCall);
        visitArguments(nullptr, calleeName(Parts.front()), Parts.drop_front());
      }
    } else if (const auto *Overloads = dyn_cast<OverloadExpr>(S)) {
      visitOverloads(Overloads, How);
    } else {
      visitOther(S, How);
    }
  }

  void visitOther(const Stmt *S, Use How) {
    if (const auto *Default = dyn_cast<CXXDefaultArgExpr>(S))
      return push(Default->getExpr(), How);
    if (const auto *Default = dyn_cast<CXXDefaultInitExpr>(S))
      return push(Default->getExpr(), How);
    if (const auto *Element = dyn_cast<ArraySubscriptExpr>(S)) {
      push(Element->getLHS(), How == Use::Read ? How : Use::Other);
      return push(Element->getRHS(), Use::Read);
    }
    if (isa<AsmStmt>(S) && Owner != ir::None)
      Graph.Nodes[Owner].HasSites = true;
    if (const auto *Binary = dyn_cast<BinaryOperator>(S);
        Binary && Binary->getOpcode() == BO_Assign)
      noteAssigned(Binary->getLHS());
    Around.Handler |= isa<CXXCatchStmt>(S);
    if (const auto *Declarations = dyn_cast<DeclStmt>(S))
      Around.StaticInit |= llvm::any_of(Declarations->decls(), [](Decl *Each) {
        return isa<VarDecl>(Each) && cast<VarDecl>(Each)->isStaticLocal();
      });
    const auto *Unary = dyn_cast<UnaryOperator>(S);
    if (isa<UnaryExprOrTypeTraitExpr>(S))
      How = Use::Symbol;
    else if (!isa<ParenExpr, SubstNonTypeTemplateParmExpr>(S) &&
             !(Unary && Unary->getOpcode() == UO_AddrOf))
      How = Use::Other;
    for (const Stmt *Child : S->children())
      push(Child, How);
  }

  void noteAssigned(const Expr *Target) {
    if (const auto *Name = dyn_cast<DeclRefExpr>(Target->IgnoreParens());
        Name && !OnDevice)
      Graph.Variables[Name->getDecl()->getCanonicalDecl()].IsAssigned = true;
  }

  static bool onlyReads(const CastExpr *Cast) {
    QualType To = Cast->getType();
    return Cast->getCastKind() == CK_LValueToRValue ||
           (Cast->isGLValue() && To.isConstQualified()) ||
           (To->isPointerType() && To->getPointeeType().isConstQualified());
  }

  static StringRef calleeName(const Expr *Callee) {
    DeclarationName Name;
    Callee = Callee->IgnoreParenImpCasts();
    if (const auto *Overloads = dyn_cast<OverloadExpr>(Callee))
      Name = Overloads->getName();
    else if (const auto *Member = dyn_cast<CXXDependentScopeMemberExpr>(Callee))
      Name = Member->getMember();
    return Name.getAsIdentifierInfo() ? Name.getAsIdentifierInfo()->getName()
                                      : StringRef();
  }

  void visitCall(const CallExpr *Call) {
    const FunctionDecl *Callee = Call->getDirectCallee();
    const auto *Launch = dyn_cast<CUDAKernelCallExpr>(Call);
    ArrayRef<const Expr *> Arguments(Call->getArgs(), Call->getNumArgs());
    if (const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call);
        Operator && Operator->getOperator() == OO_Equal)
      noteAssigned(Operator->getArg(0));
    if (Launch)
      push(Launch->getConfig(), Use::Other);
    else if (!Callee && !Call->getCallee()->isTypeDependent())
      Graph.IndirectArities.insert(Arguments.size());
    else if (Callee && Callee->getOverloadedOperator() == OO_Call &&
             libraryOf(Callee) == Library::Std)
      Graph.IndirectArities.insert(Arguments.size() - 1);
    bool IsByName = Callee || Call->getCallee()->isTypeDependent() ||
                    isa<OverloadExpr>(Call->getCallee()->IgnoreParens());
    push(Call->getCallee(), IsByName ? Use::Call : Use::Other);

    StringRef Name = Callee ? nameOf(Callee) : calleeName(Call->getCallee());
    if (Callee && (Name == "make_unique" || Name == "make_shared"))
      noteMadeByLibrary(Callee);
    if (Name.starts_with("cudaMemcpy") && Arguments.size() >= 3)
      return visitCopy(Name, Arguments);
    visitArguments(Callee, Name, Arguments);
  }

  void noteMadeByLibrary(const FunctionDecl *Maker) {
    const TemplateArgumentList *Given = Maker->getTemplateSpecializationArgs();
    if (!Given || !Given->size() || Owner == ir::None || isUsers(Maker) ||
        Given->get(0).getKind() != TemplateArgument::Type)
      return;
    const CXXRecordDecl *Class =
        Given->get(0).getAsType()->getAsCXXRecordDecl();
    if (!Class || !Class->hasDefinition() || !isUsers(Class))
      return;
    for (const CXXConstructorDecl *Each : Class->getDefinition()->ctors())
      if (definitionToEnter(Each)) {
        Node &Constructor = Graph.Nodes[Graph.idOf(Each)];
        Constructor.HasLostCall = true;
        Constructor.ReachedFrom.insert(Owner);
      }
  }

  void visitCopy(StringRef Name, ArrayRef<const Expr *> Arguments) {
    const Expr *Symbol = nullptr;
    if (Name.contains("FromSymbol"))
      Symbol = Arguments[1];
    const auto *Target =
        dyn_cast<DeclRefExpr>(Arguments[0]->IgnoreParenCasts());
    if (Target && Name.contains("ToSymbol") &&
        (Arguments.size() == 3 || isa<CXXDefaultArgExpr>(Arguments[3]) ||
         isZero(Arguments[3]))) {
      Symbol = Arguments[0];
      Graph.Variables[Target->getDecl()->getCanonicalDecl()]
          .HostSources.push_back(Arguments[1]);
    }
    for (const Expr *Each : Arguments)
      push(Each, Each == Symbol ? Use::Symbol : Use::Other);
  }

  static bool isZero(const Expr *E) {
    const auto *Literal = dyn_cast<IntegerLiteral>(E->IgnoreParenCasts());
    return Literal && Literal->getValue().isZero();
  }

  void visitArguments(const FunctionDecl *Callee, StringRef Name,
                      ArrayRef<const Expr *> Arguments) {
    static constexpr llvm::StringLiteral Binders[] = {
        "def",  "def_static", "def_packed",
        "impl", "set_body",   "set_body_typed"};
    static constexpr llvm::StringLiteral Runners[] = {
        "apply",    "async",  "bind",    "call_once",      "emplace_back",
        "for_each", "invoke", "jthread", "pthread_create", "thread"};
    bool IsFollowed = Callee && isUsers(Callee) && definitionToEnter(Callee);
    if (!IsFollowed && !Arguments.empty()) {
      Around.Binding |= llvm::is_contained(Binders, Name);
      Around.Runner |= llvm::is_contained(Runners, Name);
    }
    for (const Expr *Each : Arguments) {
      if (Each && !IsFollowed)
        noteHandedOver(Each->getType());
      push(Each, Use::Other);
    }
  }

  void noteHandedOver(QualType Ty) {
    const CXXRecordDecl *Class =
        Ty.isNull() ? nullptr : Ty->getAsCXXRecordDecl();
    if (!Class || !Class->isLambda() || !Class->getLambdaCallOperator())
      return;
    Node &Lambda = Graph.Nodes[Graph.idOf(Class->getLambdaCallOperator())];
    notePassed(Lambda);
    if (Owner != ir::None)
      Lambda.ReachedFrom.insert(Owner);
  }

  void notePassed(Node &Passed) const {
    (Around.Binding ? Passed.IsBound : Passed.IsPassed) = true;
    Passed.IsRunByLibrary |= Around.Runner;
    Passed.IsInLocalTable |= Around.StaticInit;
  }

  void visitMember(const MemberExpr *Member, Use How) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Member->getMemberDecl());
    // A lambda's only conversion is to a pointer to its function.
    if (isa_and_nonnull<CXXConversionDecl>(Method))
      noteHandedOver(Member->getBase()->getType());
    if (Method && Method->isVirtual() && !Member->hasQualifier() &&
        Owner != ir::None) {
      Graph.Dispatchers[Method->getCanonicalDecl()].push_back(Owner);
      noteFunction(Method);
    } else {
      noteName(Member->getMemberDecl(), How, Member->getMemberLoc());
    }
    push(Member->getBase(), Method ? Use::Other : How);
  }

  void visitOverloads(const OverloadExpr *Overloads, Use How) {
    for (const NamedDecl *Each : Overloads->decls()) {
      const NamedDecl *Named = Each->getUnderlyingDecl();
      noteName(Named, How, Overloads->getNameLoc());
      if (const FunctionDecl *Function = Named->getAsFunction();
          Function && isKernel(Function) && definitionToEnter(Function))
        Graph.Nodes[Graph.idOf(Function)].Spellings.push_back(Overloads);
    }
    if (Owner != ir::None)
      Graph.Nodes[Owner].HasSites |=
          findIntrinsic(calleeName(Overloads)) != nullptr;
    for (const Stmt *Child : Overloads->children())
      push(Child, Use::Other);
  }

  void noteName(const Decl *Named, Use How, SourceLocation Where) {
    if (const auto *Variable = dyn_cast<VarDecl>(Named))
      return noteVariable(Variable, How);
    const FunctionDecl *Function = Named->getAsFunction();
    if (!Function)
      return;
    if (isKernel(Function))
      Graph.KernelNames.insert(
          Named->getASTContext().getSourceManager().getSpellingLoc(Where));
    Node *Callee = noteFunction(Function);
    if (!Callee)
      return;
    if (How == Use::LostCall || (How == Use::Call && Around.Handler))
      Callee->HasLostCall = true;
    else if (How == Use::Call)
      Callee->HasPlainCall = true;
    else
      notePassed(*Callee);
  }

  /// Gives its node, if it has a definition to enter.
  Node *noteFunction(const FunctionDecl *Function) {
    if (Owner != ir::None)
      Graph.Nodes[Owner].HasSites |=
          hasPrimitives(libraryOf(Function)) || findIntrinsic(nameOf(Function));
    if (!definitionToEnter(Function))
      return nullptr;
    FunctionId Id = Graph.idOf(Function);
    Node &Callee = Graph.Nodes[Id];
    if (Table) {
      Callee.IsInTable = true;
      if (isKernel(Function))
        Graph.Tables[Table->getCanonicalDecl()].push_back(Id);
    } else {
      Callee.NamedBy.insert(Owner);
    }
    return &Callee;
  }

  void noteVariable(const VarDecl *Variable, Use How) {
    const Decl *Key = Variable->getCanonicalDecl();
    if (Owner != ir::None && Variable->hasAttr<CUDASharedAttr>())
      Graph.Nodes[Owner].HasSites = true;
    if (How == Use::Symbol || (OnDevice && Variable->hasLocalStorage()))
      return;
    if (How != Use::Read) {
      Graph.Variables[Key].MayBeWritten = true;
      // In a template's own text, a read does not show as one.
      Graph.Variables[Key].MayBeWrittenOnDevice |=
          !OnHost && !Table && !Graph.Nodes[Owner].Decl->isDependentContext();
    }
    if (Variable->hasLocalStorage())
      return;
    // The runtime takes a symbol by constant reference, even to write it.
    if (OnHost && !isLambdaCallOperator(Graph.Nodes[Owner].Decl) &&
        (Variable->hasAttr<CUDADeviceAttr>() ||
         Variable->hasAttr<CUDAConstantAttr>()))
      Graph.Variables[Key].HostSources.push_back(nullptr);
    for (FunctionId Kernel : Graph.Tables.lookup(Key))
      if (Table)
        Graph.Tables[Table->getCanonicalDecl()].push_back(Kernel);
      else
        Graph.Nodes[Kernel].ReachedFrom.insert(Owner);
  }

  CallGraph &Graph;
  /// One of these two is set.
  const FunctionId Owner = ir::None;
  const VarDecl *const Table = nullptr;
  /// Neither holds for a `__host__ __device__` function.
  const bool OnDevice = false, OnHost = false;
  Surroundings Around;
  llvm::SmallVector<Item, 64> Work;
};

CallGraph::CallGraph(ASTContext &Context) {
  // What a precompiled header holds is found only if the unit names it.
  for (const Decl *D : Context.getTranslationUnitDecl()->noload_decls())
    collect(D);
  for (FunctionId Id = 0; Id < Nodes.size(); ++Id) {
    const FunctionDecl *Function = definitionToEnter(Nodes[Id].Decl);
    if (!Function)
      continue;
    HasMain |= Function->isMain();
    Walker(*this, Id).walk(Function->getBody());
    if (const auto *Constructor = dyn_cast<CXXConstructorDecl>(Function))
      for (const CXXCtorInitializer *Initialiser : Constructor->inits())
        Walker(*this, Id).walk(Initialiser->getInit());
  }
  linkOverriders();
  spreadToCallers(&Node::HasSites, /*AlsoIndirect=*/false);
  spreadToCallers(&Node::LeadsToKernel, /*AlsoIndirect=*/true);
  markSparePatterns();
}

void CallGraph::linkOverriders() {
  for (Node &Each : Nodes) {
    const auto *Method = dyn_cast<CXXMethodDecl>(Each.Decl);
    if (!Method || !Method->isVirtual())
      continue;
    llvm::SmallSetVector<const CXXMethodDecl *, 4> Overridden;
    Overridden.insert(Method->getCanonicalDecl());
    for (size_t At = 0; At < Overridden.size(); ++At) {
      for (const CXXMethodDecl *Base : Overridden[At]->overridden_methods())
        Overridden.insert(Base->getCanonicalDecl());
      for (FunctionId Caller : Dispatchers.lookup(Overridden[At])) {
        Each.ReachedFrom.insert(Caller);
        Each.IsDispatched = true;
      }
    }
  }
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
    Nodes.emplace_back().Decl = Definition ? Definition : Function;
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
    Walker(*this, Variable).walk(Variable->getInit());
  } else if (isa<NamespaceDecl, LinkageSpecDecl, RecordDecl>(D)) {
    for (const Decl *Member : cast<DeclContext>(D)->noload_decls())
      collect(Member);
  }
}

CallGraph::VariableUses CallGraph::usesOf(const VarDecl *Variable) const {
  return Variables.lookup(Variable->getCanonicalDecl());
}

void CallGraph::spreadToCallers(bool Node::*Property, bool AlsoIndirect) {
  llvm::SmallVector<FunctionId> Work;
  for (FunctionId Id = 0; Id < Nodes.size(); ++Id)
    if (Nodes[Id].*Property)
      Work.push_back(Id);
  auto Mark = [&](FunctionId Caller) {
    if (!std::exchange(Nodes[Caller].*Property, true))
      Work.push_back(Caller);
  };
  while (!Work.empty()) {
    const Node &Callee = Nodes[Work.pop_back_val()];
    llvm::for_each(Callee.NamedBy, Mark);
    if (AlsoIndirect)
      llvm::for_each(Callee.ReachedFrom, Mark);
  }
}

} // namespace warplint
