// Lowers one function from the AST to the lane IR.
//
// Every local gets a slot, and classes live in memory; simplification undoes
// both. Whatever is not understood becomes an opaque value of its inputs. A
// template with no instantiation has no implicit conversions in its AST, so
// operands are converted by the types of their values, not of their nodes.

#ifndef WARPLINT_FRONTEND_LOWERING_H
#define WARPLINT_FRONTEND_LOWERING_H

#include "Frontend/ClangProgram.h"
#include "Frontend/Libraries.h"
#include "IR/Builder.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "llvm/Support/SaveAndRestore.h"

namespace warplint {

inline bool hasThis(const clang::FunctionDecl *Function) {
  const auto *Method = llvm::dyn_cast<clang::CXXMethodDecl>(Function);
  return Method && Method->isImplicitObjectMemberFunction();
}

inline bool isWholeNumber(clang::QualType Ty) {
  return !Ty.isNull() && Ty->isIntegerType() && !Ty->isAnyCharacterType();
}

/// A call in any of its forms, resolved or not.
struct CallSite {
  const clang::Expr *Whole = nullptr;
  /// Null if overload resolution has not found it and the name does not tell.
  const clang::FunctionDecl *Callee = nullptr;
  /// The callee is only the likeliest of those with its name.
  bool IsUnresolved = false;
  llvm::StringRef Name;
  clang::SourceLocation NameLoc;
  const clang::Expr *Object = nullptr;
  llvm::SmallVector<const clang::Expr *, 6> Arguments;
  llvm::ArrayRef<clang::TemplateArgumentLoc> TemplateArguments;
  /// Where a class result goes; for a constructor, the object.
  ir::ValueId Target = ir::None;
};

/// The operands of a collective. Those left out get their defaults.
struct CollectiveOperands {
  ir::ValueId Mask = ir::None, Value = ir::None, Lane = ir::None,
              Width = ir::None;
};

class Lowering {
public:
  Lowering(ClangProgram &Unit, const clang::FunctionDecl *Function)
      : Unit(Unit), Context(Unit.Context), Layout(Unit.Layout),
        Function(Function) {}

  ir::Function run();

private:
  using ValueId = ir::ValueId;
  using BlockId = ir::BlockId;
  using Expr = clang::Expr;
  using QualType = clang::QualType;
  /// Nothing if the call is not of the sort asked about. None for no value.
  using MaybeLowered = std::optional<ValueId>;

  /// Gives the instructions made in its lifetime a position.
  [[nodiscard]] llvm::SaveAndRestore<ir::SourceRef>
  at(clang::SourceLocation Loc) {
    return {B.Loc, Loc.isValid() ? Loc.getRawEncoding() : B.Loc};
  }

  // LowerFunction.cpp
  void bindParameters();
  void body();
  /// Calls Callee with this function's own arguments, after the Leading ones.
  ValueId forwardArguments(const clang::FunctionDecl *Callee,
                           llvm::SmallVector<ValueId> Leading);
  void runInitialisers(const clang::CXXConstructorDecl *Constructor);
  void declare(const clang::VarDecl *Variable);
  ValueId addressOfVariable(const clang::ValueDecl *Named);
  /// The address of a constant `std::vector` of listed numbers, or None.
  ValueId constantVector(const clang::ValueDecl *Named);
  ValueId thisPointer();
  ValueId templateValue(const clang::NonTypeTemplateParmDecl *Param);

  // LowerScopes.cpp
  /// Where a jump goes.
  struct Destination {
    /// None for the exit of a kernel.
    BlockId Block = ir::None;
    /// How many of Locals live on there.
    size_t Survivors = 0;
    ir::SourceRef From = 0;
  };
  /// An object whose destructor has yet to run.
  struct LiveObject {
    ValueId Address;
    QualType Ty;
    ir::SourceRef Loc;
    /// Of a local: the end of its scope.
    clang::SourceLocation Until;
    /// A destructor that synchronises must be one call for all threads, so the
    /// jumps out of its scope pass through the block Shared. They leave in the
    /// local Selector which of Jumps they are, counted from 1.
    BlockId Shared = ir::None;
    ValueId Selector = ir::None;
    llvm::SmallVector<Destination, 0> Jumps;
  };
  /// Destroys the locals that are declared in its lifetime.
  class Scope {
  public:
    Scope(Lowering &Owner, const clang::Stmt *Whole);
    Scope(const Scope &) = delete;
    ~Scope();

  private:
    Lowering &Owner;
    size_t Survivors;
    llvm::SaveAndRestore<clang::SourceLocation> End;
  };
  /// Destroys the temporaries that are made in its lifetime.
  class FullExpression {
  public:
    explicit FullExpression(Lowering &Owner)
        : Owner(Owner), Survivors(Owner.Temporaries.size()) {}
    FullExpression(const FullExpression &) = delete;
    ~FullExpression();

  private:
    Lowering &Owner;
    size_t Survivors;
  };
  void addLocal(ValueId Address, QualType Ty);
  void addTemporary(ValueId Address, QualType Ty);
  void destroyLastLocal();
  void leaveFor(Destination To);
  void jumpToLabel(const clang::LabelDecl *Label);
  void destroy(ValueId Object, QualType Ty);
  void destroyParts(ValueId Object, const clang::CXXRecordDecl *Class);

  // LowerLambdas.cpp
  using Places = llvm::DenseMap<const clang::ValueDecl *, ValueId>;
  struct BoundParameter {
    ValueId Place;
    QualType Ty;
    ir::Type Scalar = ir::Type::Void;
  };
  /// Where the returns of a local lambda go, and what they leave.
  struct LambdaExit {
    const clang::LambdaExpr *Lambda;
    Destination To;
    ValueId Result;
    /// Unless it is spelt, the first return tells it.
    ir::Type Ty = ir::Type::Void;
  };
  bool isLocal(const clang::LambdaExpr *Lambda);
  void capture(const clang::LambdaExpr &Lambda);
  BoundParameter pass(const Expr *Given, const clang::ParmVarDecl &Param);
  MaybeLowered callLocalLambda(const CallSite &Call);
  void returnFromLambda(ValueId Result);

  // LowerErrors.cpp
  class LostCode;
  /// Stands in for the statements that Clang dropped from between two tokens.
  void droppedStatements(clang::SourceLocation After,
                         clang::SourceLocation Before);
  /// The same for a statement of which Clang kept only a placeholder.
  void brokenStatement(const clang::Stmt *S);
  /// The same for the calls of checks that it dropped from a statement.
  void lostChecks(const clang::Stmt *S);
  MaybeLowered failedOperator(const CallSite &Call);
  MaybeLowered undeclaredCheck(const CallSite &Call);
  /// Lets through only what an unknown test of the values allows.
  void testUnknown(llvm::ArrayRef<ValueId> Tested);
  /// A field of cudaDeviceProp or a device attribute, by its name. None if it
  /// is not known.
  ValueId deviceProperty(llvm::StringRef Name);

  // LowerObjects.cpp
  ValueId readBitField(const clang::FieldDecl *Field, ValueId Place);
  void writeBitField(const clang::FieldDecl *Field, ValueId Place,
                     ValueId Given);
  void clearBitFields(ValueId Object, QualType Ty);
  ValueId allocate(const clang::CXXNewExpr *New);
  void initialiseBracedList(ValueId Target, QualType Ty, const Expr *Elements);

  // LowerSmartPointers.cpp
  /// Makes the object and stores its address at Place, if it can be followed.
  bool declareOwner(const clang::VarDecl *Pointer, ValueId Place);

  // LowerLateCalls.cpp
  MaybeLowered callThroughPointer(const CallSite &Call);
  ValueId virtualCall(const CallSite &Call);
  ValueId lateCall(const CallSite &Call, const clang::FunctionProtoType *Type,
                   ValueId Object, ValueId Selector, uint64_t Kind);
  void bindVirtualMethods(ValueId Object, QualType Ty);
  ValueId functionFromTable(const Expr *E);

  // LowerStatements.cpp
  void statement(const clang::Stmt *S);
  void compound(const clang::CompoundStmt *Block, bool KeepLast = false);
  void substatement(const clang::Stmt *S);
  void ifStatement(const clang::IfStmt *If);
  void loop(const clang::Stmt *ConditionVariable, const Expr *Condition,
            const clang::Stmt *LoopVariable, const clang::Stmt *Body,
            const Expr *Step);
  void doLoop(const clang::DoStmt *Do);
  void loopBody(const clang::Stmt *Body, Destination Break,
                std::optional<Destination> Continue);
  void switchStatement(const clang::SwitchStmt *Switch);
  void returnStatement(const clang::ReturnStmt *Return);
  void condition(const Expr *E, BlockId IfTrue, BlockId IfFalse,
                 uint8_t Flags = 0);
  void assume(const Expr *Condition);
  BlockId blockOf(const void *Label);
  template <class Arm>
  void choose(const clang::AbstractConditionalOperator *Choice, Arm Lower);

  // LowerValues.cpp
  const Expr *unwrap(const Expr *E) const;
  QualType typeOf(const Expr *E) const;
  ir::Type scalarAt(const Expr *E) const;
  ValueId value(const Expr *E);
  ValueId value(const Expr *E, ir::Type As) { return B.convert(value(E), As); }
  ValueId computed(const Expr *E);
  ValueId loaded(const Expr *E);
  ValueId folded(const Expr *E);
  ValueId cast(const clang::CastExpr *Cast);
  ValueId selected(const clang::AbstractConditionalOperator *Choice,
                   uint32_t Fix = ir::None);
  uint32_t valueSelectFix(const clang::UnaryOperator *Dereference,
                          const clang::ConditionalOperator *Choice);
  ValueId statementValue(const clang::StmtExpr *Block);
  void discard(const Expr *E);
  ValueId opaque(const Expr *E);
  ValueId opaque(ir::Type Ty, llvm::ArrayRef<ValueId> Inputs, uint64_t Name,
                 uint8_t Flags = 0);
  void digest(const Expr *E, llvm::SmallVectorImpl<ValueId> &Into);
  ValueId digest(const Expr *E);

  // LowerOperators.cpp
  /// A built-in operator, or one that a template may yet resolve to it.
  struct Operation {
    bool IsUnary;
    int Code;
    const Expr *Left, *Right;
  };
  static std::optional<Operation> asOperation(const Expr *E);
  ValueId operate(const Operation &Operator, const Expr *Whole);
  ValueId unary(clang::UnaryOperatorKind Code, const Expr *Operand);
  ValueId binary(clang::BinaryOperatorKind Code, ValueId Left, ValueId Right,
                 const Expr *LeftNode, const Expr *RightNode);
  ValueId logical(const Expr *E);
  /// Gives the address assigned to and the value of the expression.
  std::pair<ValueId, ValueId> assign(const Operation &Operator);
  static bool isAssignment(const Operation &Operator);
  ValueId advance(ValueId Pointer, ValueId Count, QualType PointerType,
                  uint64_t MaxBytes = 0, uint8_t Flags = 0);
  /// A mere address, as in `&ends[at - 1]`, may lie outside its array.
  enum class Purpose { Access, Address, RowPointer };
  ValueId elementAddress(const clang::ArraySubscriptExpr *Element, Purpose Why);

  // LowerMemory.cpp
  ValueId address(const Expr *E);
  ValueId pointerTo(const Expr *Object);
  ValueId temporary(const Expr *E);
  ValueId memberAddress(const clang::MemberExpr *Member);
  const clang::FieldDecl *fieldInTemplate(const Expr *E) const;
  ValueId bytesOf(QualType Ty);
  ValueId toBase(ValueId Pointer, const clang::CastExpr *Cast);
  void initialise(ValueId Target, QualType Ty, const Expr *Init);
  void initialiseList(ValueId Target, QualType Ty, llvm::ArrayRef<Expr *> Items,
                      const Expr *Filler, const clang::FieldDecl *UnionMember);
  void construct(ValueId Target, QualType Ty,
                 const clang::CXXConstructExpr *Construction);
  void copy(ValueId Target, ValueId Source, QualType Ty);
  void zero(ValueId Target, QualType Ty);
  /// Gives Target a value that is an unknown function of Inputs.
  void overwrite(ValueId Target, QualType Ty, llvm::ArrayRef<ValueId> Inputs,
                 uint64_t Name, uint8_t Flags = 0);

  // LowerCalls.cpp
  /// Gives the value, the address if a reference is returned, or None.
  ValueId call(const Expr *E, ValueId Target);
  ValueId call(CallSite &Call);
  CallSite describeCall(const Expr *E) const;
  ValueId argument(const Expr *E, QualType Parameter);
  ValueId enter(const CallSite &Call, const clang::FunctionDecl *Definition);
  ValueId unknownCall(const CallSite &Call);
  ValueId unknownResult(const CallSite &Call, llvm::ArrayRef<ValueId> Inputs,
                        uint8_t Flags);
  void
  spoilArguments(const CallSite &Call, llvm::SmallVectorImpl<ValueId> &Inputs,
                 llvm::SmallVectorImpl<std::pair<ValueId, QualType>> &Outputs);
  bool isLookUp(const CallSite &Call) const;
  bool isComputedIndex(const Expr *Given) const;
  void
  spoilPointees(ValueId Object, QualType Ty,
                llvm::SmallVectorImpl<std::pair<ValueId, QualType>> &Outputs);
  ValueId deliver(const CallSite &Call, ValueId Result);

  // LowerBuiltins.cpp
  MaybeLowered builtin(const CallSite &Call);
  MaybeLowered libraryOperator(const CallSite &Call);
  bool isNarrowReal(const Expr *E, unsigned Halves) const;
  ValueId widen(ValueId Place, unsigned Half);
  ValueId giveParts(const CallSite &Call);
  MaybeLowered memoryBuiltin(const CallSite &Call, const ir::Builtin &Row);
  void inPieces(const Expr *Bytes,
                llvm::function_ref<void(ValueId, uint64_t)> Visit);
  ValueId builtInVariable(const Expr *E);
  ValueId builtInVector(const clang::ValueDecl *Named);
  ValueId specialRegister(llvm::StringRef Name);

  // LowerLaunches.cpp
  ValueId launch(const clang::CUDAKernelCallExpr *Launch);
  MaybeLowered launchElsewhere(const CallSite &Call);
  MaybeLowered launchThroughRuntime(const CallSite &Call,
                                    const ir::Builtin &Row);
  void addExtent(const Expr *E, llvm::SmallVectorImpl<ValueId> &Operands);
  void addExtent(ValueId Address, llvm::SmallVectorImpl<ValueId> &Operands);
  /// Configuration is a `cudaLaunchConfig_t`, or None.
  void addCluster(ValueId Configuration,
                  llvm::SmallVectorImpl<ValueId> &Operands);

  // LowerPrimitives.cpp
  MaybeLowered primitive(const CallSite &Call);
  ValueId collective(ir::Site Called, CollectiveOperands Operands);
  ValueId collectiveCall(const CallSite &Call, ir::Site Called,
                         CollectiveOperands Operands,
                         llvm::ArrayRef<const Expr *> Arguments,
                         llvm::function_ref<void()> AfterArguments = {});
  void unpackWidth(ValueId Packed, ir::Site &Called,
                   CollectiveOperands &Operands);
  uint32_t legacyFix(const CallSite &Call);
  MaybeLowered cubCall(const CallSite &Call);
  MaybeLowered cubFunctionCall(const CallSite &Call);
  ValueId tileMask(unsigned Size);

  // LowerSums.cpp
  bool prefixSum(const CallSite &Call, ir::Site Called, ValueId Mask,
                 llvm::function_ref<void()> AfterArguments);
  ValueId startByCallback(const ir::Site &Called, ValueId Object,
                          const clang::FunctionDecl *Method, ValueId Total);
  ValueId reduction(const CallSite &Call, ir::Site Called, ValueId Mask,
                    llvm::function_ref<void()> AfterArguments);

  // LowerGroups.cpp
  class Groups;
  MaybeLowered groupCall(const CallSite &Call);
  /// A block's index or the grid's extent, divided by the cluster's extent.
  ValueId byClusters(ir::Op Divides, ValueId Blocks, unsigned Axis);
  /// Counts threads or blocks across all three axes.
  ValueId linear(ir::Special Index, ir::Special Extent);

  // LowerLibraryAccesses.cpp
  MaybeLowered atomicObjectCall(const CallSite &Call);
  void noteScratch(const CallSite &Construction);
  void useScratch(ValueId Object, ir::ScratchUse Use, uint64_t BytesOfThread);
  /// Its lines are rows or columns, as its layout says.
  struct MatrixTile {
    uint64_t Lines, Length, ElementBytes;
  };
  void accessTile(const MatrixTile &Tile, ValueId First, ValueId Stride,
                  bool IsStore);
  void accessMatrixTile(const CallSite &Call);

  // LowerAlgorithms.cpp
  void touchRange(const CallSite &Call);
  void advanceGenerator(const CallSite &Call,
                        llvm::SmallVectorImpl<ValueId> &Inputs);

  // LowerHostCalls.cpp
  class HostCalls;

  // Assembly.h
  class Assembly;
  void assembly(const clang::GCCAsmStmt *Asm);

  ClangProgram &Unit;
  clang::ASTContext &Context;
  const Types &Layout;
  const clang::FunctionDecl *Function;
  ir::Builder B;

  /// The address of each variable; for a reference, of what it names.
  Places Addresses;
  /// The same as each local lambda sees them.
  llvm::DenseMap<const clang::LambdaExpr *, Places> LambdaCaptures;
  /// Of their parameters, in the latest call.
  llvm::DenseMap<const clang::ValueDecl *, QualType> ParameterTypes;
  LambdaExit *InLambda = nullptr;
  /// Of variables whose type depends on a template parameter.
  llvm::DenseMap<const clang::ValueDecl *, ir::Type> DeducedTypes;
  llvm::DenseMap<const clang::ValueDecl *, clang::FieldDecl *> Captures;
  clang::FieldDecl *ThisCapture = nullptr;
  llvm::DenseMap<const clang::OpaqueValueExpr *, ValueId> Bound;
  /// Calls of `begin` whose iterator is only read through.
  llvm::DenseSet<const Expr *> ReadOnlyIterators;
  /// By label or case.
  llvm::DenseMap<const void *, BlockId> Labels;
  ValueId This = ir::None, ResultAddress = ir::None,
          FirstTemplateValue = ir::None;
  /// The object whose default member initialisers are running.
  ValueId UnderConstruction = ir::None;
  BlockId Epilogue = ir::None;
  std::optional<Destination> BreakTarget, ContinueTarget;
  std::vector<LiveObject> Locals, Temporaries;
  clang::SourceLocation ScopeEnd;
  /// The parameters and locals, in the order of their declarations.
  llvm::SmallVector<const clang::VarDecl *> Declared;
  llvm::DenseSet<const clang::Decl *> LoopCounters;
  /// The calls whose value is discarded, or is only a truth value. Their
  /// arguments may be what receives the results.
  llvm::DenseSet<const Expr *> Statuses;
  bool SawError = false;
  unsigned Depth = 0;
};

template <class Arm>
void Lowering::choose(const clang::AbstractConditionalOperator *Choice,
                      Arm Lower) {
  if (const auto *Short =
          llvm::dyn_cast<clang::BinaryConditionalOperator>(Choice)) {
    const Expr *Common = Short->getCommon();
    ValueId Shared =
        Common->isGLValue() || Layout.isAggregate(Common->getType())
            ? address(Common)
            : value(Common);
    Bound[Short->getOpaqueValue()] = Shared;
  }
  BlockId IfTrue = B.newBlock(), IfFalse = B.newBlock(), Join = B.newBlock();
  condition(Choice->getCond(), IfTrue, IfFalse);
  // An arm's temporaries do not exist after the other arm.
  auto LowerArm = [&](BlockId Start, const Expr *Chosen) {
    B.enter(Start);
    FullExpression Whole(*this);
    Lower(Chosen);
  };
  LowerArm(IfTrue, Choice->getTrueExpr());
  B.jump(Join);
  LowerArm(IfFalse, Choice->getFalseExpr());
  B.enter(Join);
}

} // namespace warplint

#endif
