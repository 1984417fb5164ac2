// Launches: with chevrons, and through the runtime's functions.

#include "Frontend/Lowering.h"

using namespace clang;

namespace warplint {
using ir::Builtin;
using ir::None;
using ir::Op;

void Lowering::addExtent(ValueId Address,
                         llvm::SmallVectorImpl<ValueId> &Operands) {
  for (unsigned Axis = 0; Axis < 3; ++Axis)
    Operands.push_back(B.load(ir::Type::U32, B.offset(Address, 4 * Axis)));
}

void Lowering::addExtent(const Expr *E,
                         llvm::SmallVectorImpl<ValueId> &Operands) {
  if (Layout.isAggregate(typeOf(E)))
    return addExtent(address(E), Operands);
  Operands.push_back(value(E, ir::Type::U32));
  Operands.append(2, B.constant(ir::Type::U32, 1));
}

/// The number of the attribute for a cluster's extent, if the unit names it.
static std::optional<int64_t> clusterAttribute(ASTContext &Context) {
  for (const NamedDecl *Each : Context.getTranslationUnitDecl()->lookup(
           &Context.Idents.get("cudaLaunchAttributeClusterDimension")))
    if (const auto *Named = dyn_cast<EnumConstantDecl>(Each);
        Named && Named->isReferenced())
      return Named->getInitVal().getExtValue();
  return std::nullopt;
}

void Lowering::addCluster(ValueId Configuration,
                          llvm::SmallVectorImpl<ValueId> &Operands) {
  // The layouts of `cudaLaunchConfig_t` and `cudaLaunchAttribute`.
  enum { ListAt = 40, CountAt = 48, AttributeBytes = 72, ValueAt = 8 };
  constexpr unsigned MaxAttributes = 4;
  auto Number = [&](int64_t Is) { return B.constant(ir::Type::U32, Is); };
  std::optional<int64_t> Sought =
      Configuration == None ? std::nullopt
                            : clusterAttribute(Function->getASTContext());
  if (!Sought)
    return Operands.append(3, Number(0));
  ValueId List = B.load(ir::Type::Ptr, B.offset(Configuration, ListAt)),
          Count = B.load(ir::Type::U32, B.offset(Configuration, CountAt));
  ValueId Extent = B.slot(3 * sizeof(uint32_t));
  auto Set = [&](llvm::ArrayRef<ValueId> Axes) {
    for (auto [Axis, Each] : llvm::enumerate(Axes))
      B.store(B.offset(Extent, sizeof(uint32_t) * Axis), Each);
  };
  Set({Number(1), Number(1), Number(1)});
  BlockId Done = B.newBlock();
  for (unsigned At = 0; At <= MaxAttributes; ++At) {
    BlockId Exists = B.newBlock();
    B.branch(B.arithmetic(Op::Lt, Number(At), Count), Exists, Done);
    B.enter(Exists);
    if (At == MaxAttributes)
      break;
    BlockId Matches = B.newBlock(), Next = B.newBlock();
    ValueId Attribute = B.offset(List, At * AttributeBytes);
    B.branch(
        B.arithmetic(Op::Eq, B.load(ir::Type::U32, Attribute), Number(*Sought)),
        Matches, Next);
    B.enter(Matches);
    llvm::SmallVector<ValueId, 3> Given;
    addExtent(B.offset(Attribute, ValueAt), Given);
    Set(Given);
    B.jump(Done);
    B.enter(Next);
  }
  Set({Number(0), Number(0), Number(0)});
  B.enter(Done);
  addExtent(Extent, Operands);
}

/// What a kernel's expression names, through casts, `&` and variables that keep
/// their first value.
static const Expr *kernelNamedBy(const Expr *E, const CallGraph &Graph) {
  constexpr unsigned MaxSteps = 8;
  for (unsigned Step = 0; Step < MaxSteps; ++Step) {
    E = E->IgnoreParenCasts();
    const auto *Taken = dyn_cast<UnaryOperator>(E);
    const auto *Name = dyn_cast<DeclRefExpr>(E);
    const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
    if (Taken && Taken->getOpcode() == UO_AddrOf)
      E = Taken->getSubExpr();
    else if (Variable && !isa<ParmVarDecl>(Variable) && Variable->getInit() &&
             (Variable->getType()->isVoidPointerType() ||
              Variable->getType()->isDependentType()) &&
             !Graph.usesOf(Variable).IsAssigned)
      E = Variable->getInit();
    else
      break;
  }
  return E->IgnoreParenCasts();
}

/// In a template's own text, a kernel template is only a set of overloads.
static const FunctionDecl *kernelTemplateOf(const Expr *Named) {
  const auto *Overloads = dyn_cast<OverloadExpr>(Named);
  if (!Overloads || Overloads->getNumDecls() != 1)
    return nullptr;
  const FunctionDecl *Only =
      Overloads->decls_begin()->getUnderlyingDecl()->getAsFunction();
  return Only && isKernel(Only) ? Only : nullptr;
}

ir::ValueId Lowering::launch(const CUDAKernelCallExpr *Launch) {
  const CallExpr *Configuration = Launch->getConfig();
  if (!Configuration || Configuration->getNumArgs() < 2)
    return None;
  // In a lambda, Clang configures a launch as if from the device.
  unsigned Grid = Configuration->getNumArgs() >= 4 &&
                          typeOf(Configuration->getArg(0))->isPointerType()
                      ? 2
                      : 0;
  CallSite Call = describeCall(Launch);
  auto Here = at(Launch->getBeginLoc());
  if (!Call.Callee)
    Call.Callee =
        kernelTemplateOf(kernelNamedBy(Launch->getCallee(), Unit.callGraph()));
  llvm::SmallVector<ValueId> Operands{
      Call.Callee ? addressOfVariable(Call.Callee)
                  : value(Launch->getCallee(), ir::Type::Ptr)};
  addExtent(Configuration->getArg(Grid), Operands);
  addExtent(Configuration->getArg(Grid + 1), Operands);
  Operands.push_back(Configuration->getNumArgs() > Grid + 2
                         ? value(Configuration->getArg(Grid + 2), ir::Type::U64)
                         : B.constant(ir::Type::U64, 0));
  addCluster(None, Operands);
  for (const Expr *Given : Call.Arguments)
    Operands.push_back(typeOf(Given)->isArrayType()
                           ? address(Given)
                           : argument(Given, typeOf(Given)));
  B.emit(Op::Launch, ir::Type::Void, Operands);
  return None;
}

static const FunctionProtoType *prototypeOf(const Expr *Named) {
  const FunctionDecl *Template = kernelTemplateOf(Named);
  QualType Ty = Template ? Template->getType() : Named->getType();
  return (Ty->isPointerType() ? Ty->getPointeeType() : Ty)
      ->getAs<FunctionProtoType>();
}

Lowering::MaybeLowered Lowering::launchThroughRuntime(const CallSite &Call,
                                                      const Builtin &Row) {
  ArrayRef<const Expr *> Given = Call.Arguments;
  bool HasConfiguration = Row.Does == Builtin::LaunchWithConfig;
  bool HasArray = !HasConfiguration || Call.Name.ends_with("ExC");
  unsigned FirstArgument = HasConfiguration ? 2 : 3;
  if (Given.size() < FirstArgument + HasArray)
    return std::nullopt;
  const Expr *Kernel = Given[HasConfiguration];
  const Expr *Named = kernelNamedBy(Kernel, Unit.callGraph());
  const FunctionDecl *Template = kernelTemplateOf(Named);
  llvm::SmallVector<ValueId> Operands{Template ? addressOfVariable(Template)
                                               : value(Kernel, ir::Type::Ptr)};
  if (HasConfiguration) {
    // The configuration starts with the grid, the block and the shared size.
    ValueId Configuration = value(Given[0], ir::Type::Ptr);
    addExtent(Configuration, Operands);
    addExtent(B.offset(Configuration, 12), Operands);
    Operands.push_back(B.load(ir::Type::U64, B.offset(Configuration, 24)));
    addCluster(Configuration, Operands);
  } else {
    addExtent(Given[1], Operands);
    addExtent(Given[2], Operands);
    Operands.push_back(Given.size() > 4 ? value(Given[4], ir::Type::U64)
                                        : B.constant(ir::Type::U64, 0));
    addCluster(None, Operands);
  }
  const FunctionProtoType *Prototype = prototypeOf(Named);
  if (!HasArray) {
    for (const Expr *Each : Given.drop_front(FirstArgument))
      Operands.push_back(typeOf(Each)->isArrayType()
                             ? address(Each)
                             : argument(Each, typeOf(Each)));
  } else if (ValueId Array = value(Given[FirstArgument], ir::Type::Ptr);
             !Prototype) {
    Operands.push_back(Array);
  } else {
    for (auto [Position, Param] : llvm::enumerate(Prototype->param_types())) {
      ValueId Place = B.load(ir::Type::Ptr, B.offset(Array, 8 * Position));
      Operands.push_back(Layout.isAggregate(Param)
                             ? Place
                             : B.load(Layout.scalarOf(Param), Place));
    }
  }
  B.emit(Op::Launch, ir::Type::Void, Operands,
         HasArray && !Prototype ? LaunchWithAddresses : 0);
  return B.constant(ir::Type::I32, 0);
}

/// A function without a body that takes a kernel, a grid, a block and the
/// addresses of arguments can only pass them to the runtime.
Lowering::MaybeLowered Lowering::launchElsewhere(const CallSite &Call) {
  if (!Call.Callee || Call.IsUnresolved || isDeviceCode(Function) ||
      !isUsers(Call.Callee))
    return std::nullopt;
  llvm::SmallVector<const Expr *> Kernels, Extents, Arrays;
  for (auto [Param, Given] :
       llvm::zip(Call.Callee->parameters(), Call.Arguments)) {
    QualType Ty = Param->getType().getNonReferenceType();
    if (Ty->isVoidPointerType() && Extents.empty())
      Kernels.push_back(Given);
    else if (nameOf(Ty->getAsRecordDecl()) == "dim3" &&
             !nameOf(Param).contains_insensitive("cluster"))
      Extents.push_back(Given);
    else if (Ty->isPointerType() && Ty->getPointeeType()->isVoidPointerType())
      Arrays.push_back(Given);
  }
  if (Kernels.size() != 1 || Extents.size() != 2 || Arrays.size() != 1)
    return std::nullopt;
  CallSite Plain = Call;
  Plain.Arguments = {Kernels[0], Extents[0], Extents[1], Arrays[0]};
  launchThroughRuntime(Plain, {Builtin::LaunchWithArray});
  return unknownResult(Call, {}, ir::Varying);
}

} // namespace warplint
