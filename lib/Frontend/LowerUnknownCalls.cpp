// Calls whose body is not known: what they may read, change and order.

#include "Frontend/Guesses.h"
#include "Frontend/Lowering.h"
#include "IR/Arithmetic.h"
#include "Model/FunctionNames.h"
#include "clang/AST/Attr.h"
#include "llvm/Support/xxhash.h"

using namespace clang;

namespace warplint {
using ir::None;
using ir::Op;

/// A variable that a method which is yet to be found may change.
static bool isVariable(const Expr *E) {
  const auto *Name = dyn_cast<DeclRefExpr>(E);
  return Name && isa<VarDecl>(Name->getDecl()) &&
         !E->getType().isConstQualified() && !E->getType()->isPointerType();
}

/// The method that stands for those of an undeclared type which do more than
/// look something up.
static bool isUnknownAction(const CallSite &Call) { return Call.Name == "$M"; }

/// Whether it takes a value from an object of unknown type, as `view(row, i)`,
/// `shape.size(axis)` and `op(x)` do.
bool Lowering::isLookUp(const CallSite &Call) const {
  const auto *Plain = dyn_cast<CallExpr>(Call.Whole);
  if (!Plain || Statuses.contains(Plain) || !isDeviceCode(Function))
    return false;
  if (const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee))
    return nameOf(Method->getParent()).starts_with("$") &&
           !isUnknownAction(Call);
  const Expr *Callee = unwrap(Plain->getCallee());
  const auto *Functor = dyn_cast<DeclRefExpr>(Callee);
  if (Functor ? !Functor->isTypeDependent() || !isa<VarDecl>(Functor->getDecl())
              : !isa<CXXDependentScopeMemberExpr, DependentScopeDeclRefExpr>(
                    Callee))
    return false;
  std::string Name;
  llvm::raw_string_ostream Out(Name);
  Callee->printPretty(Out, nullptr, Context.getPrintingPolicy());
  if (const Expr *Object = Functor ? Functor : Call.Object)
    Out << ' ' << Object->getType();
  // With no argument it may be a step of a protocol, and give its token.
  return !Call.Arguments.empty() && !isNamedAsCollective(Name) &&
         !isNamedAsAction(Name);
}

/// A variable that is to receive a result starts with no value, or a constant.
bool Lowering::isComputedIndex(const Expr *Given) const {
  const auto *Name = dyn_cast<DeclRefExpr>(unwrap(Given));
  const auto *Variable = Name ? dyn_cast<VarDecl>(Name->getDecl()) : nullptr;
  if (!Variable || !isWholeNumber(Variable->getType()))
    return false;
  const Expr *First = Variable->getInit();
  return isa<ParmVarDecl>(Variable) || LoopCounters.contains(Variable) ||
         (First && !First->containsErrors() &&
          (First->isValueDependent() || !First->isEvaluatable(Context)));
}

/// Adds the places that can be written through an object's members.
void Lowering::spoilPointees(
    ValueId Object, QualType Ty,
    llvm::SmallVectorImpl<std::pair<ValueId, QualType>> &Outputs) {
  const CXXRecordDecl *Class = Ty->getAsCXXRecordDecl();
  if (!Class || !Class->hasDefinition() || !Layout.sizeOf(Ty) ||
      !isUsers(Class) || Class->isUnion())
    return;
  for (const CXXBaseSpecifier &Base : Class->bases())
    spoilPointees(B.offset(Object, Layout.offsetOf(Class, Base)),
                  Base.getType(), Outputs);
  for (const FieldDecl *Field : Class->fields()) {
    QualType Part = Field->getType(), Pointee = Part->getPointeeType();
    ValueId Place = B.offset(Object, Layout.offsetOf(Field));
    if (Part->isRecordType())
      spoilPointees(Place, Part, Outputs);
    else if ((Part->isPointerType() || Part->isReferenceType()) &&
             !Pointee.isConstQualified() && !Pointee->isFunctionType())
      Outputs.emplace_back(B.load(ir::Type::Ptr, Place, ir::Presumed),
                           Part->isReferenceType() ? Pointee : QualType());
  }
}

/// Evaluates the arguments of a call whose body is not known. Gives what it may
/// read, and the places that it may write, with no type if not all of it is
/// known.
void Lowering::spoilArguments(
    const CallSite &Call, llvm::SmallVectorImpl<ValueId> &Inputs,
    llvm::SmallVectorImpl<std::pair<ValueId, QualType>> &Outputs) {
  // An operator such as half's += certainly does what it says.
  uint8_t Flags = isa<CXXOperatorCallExpr>(Call.Whole) ? 0 : ir::Presumed;
  // The primitives' functors and iterators are known to write nothing.
  bool MayFollowPointers =
      !Call.Callee || !hasPrimitives(libraryOf(Call.Callee));
  auto Modifies = [&](ValueId Place, QualType Ty, bool AlsoReads) {
    if (std::optional<Types::Leaves> Leaves = Layout.leavesOf(Ty);
        Leaves && AlsoReads)
      for (Types::Leaf Part : *Leaves)
        Inputs.push_back(B.load(Part.Ty, B.offset(Place, Part.Offset), Flags));
    Outputs.emplace_back(Place, Ty);
    if (MayFollowPointers)
      spoilPointees(Place, Ty, Outputs);
  };
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  if (Call.Object && Method && hasThis(Method) && !Method->isConst())
    Modifies(pointerTo(Call.Object), Method->getFunctionObjectParameterType(),
             Method->getOverloadedOperator() != OO_Equal);
  else if (Call.Object && !Method && isVariable(unwrap(Call.Object)))
    Modifies(address(Call.Object), typeOf(Call.Object), /*AlsoReads=*/true);
  else if (Call.Object)
    digest(Call.Object, Inputs);

  bool IsLookUp = isLookUp(Call);
  for (auto [Position, Given] : llvm::enumerate(Call.Arguments)) {
    if (!Given)
      continue;
    if (IsLookUp && isComputedIndex(Given)) {
      digest(Given, Inputs);
      continue;
    }
    QualType Ty = typeOf(Given), Param = Ty;
    bool IsDeclared = Call.Callee && Position < Call.Callee->getNumParams();
    if (IsDeclared)
      Param = Call.Callee->getParamDecl(Position)->getType();
    bool MayBeReference = IsDeclared
                              ? Param->isLValueReferenceType() &&
                                    !Param->getPointeeType().isConstQualified()
                              : !Call.Callee && isa<DeclRefExpr>(unwrap(Given));
    // What Clang keeps of a failed `p += n` starts with its operand.
    bool MayBeAssigned = isa<RecoveryExpr>(Call.Whole) &&
                         Given->getBeginLoc() == Call.Whole->getBeginLoc();
    if (MayBeReference && Given->isLValue() && !Ty.isConstQualified() &&
        !Ty->isFunctionType() &&
        (IsDeclared || MayBeAssigned || !Ty->isPointerType())) {
      Modifies(address(Given), Ty, /*AlsoReads=*/true);
      continue;
    }
    if (Ty->isRecordType() && MayFollowPointers) {
      ValueId Object = address(Given);
      auto Here = at(Given->getExprLoc());
      if (std::optional<Types::Leaves> Leaves = Layout.leavesOf(Ty))
        for (Types::Leaf Part : *Leaves)
          Inputs.push_back(B.load(Part.Ty, B.offset(Object, Part.Offset)));
      else
        Inputs.push_back(opaque(ir::Type::I32, {}, B.Loc, ir::Varying));
      spoilPointees(Object, Ty, Outputs);
      continue;
    }
    size_t Before = Inputs.size();
    digest(Given, Inputs);
    if (Inputs.size() != Before + 1 ||
        B.typeOf(Inputs.back()) != ir::Type::Ptr ||
        Layout.isAggregate(Ty) != Ty->isArrayType() ||
        (Param->isPointerType() && Param->getPointeeType().isConstQualified()))
      continue;
    // `&x` lets the callee at x; any other pointer, at all that lies around it.
    const auto *Taken = dyn_cast<UnaryOperator>(Given->IgnoreParenCasts());
    if (Taken && Taken->getOpcode() == UO_AddrOf &&
        isa<DeclRefExpr, MemberExpr>(unwrap(Taken->getSubExpr())))
      Outputs.emplace_back(Inputs.pop_back_val(), typeOf(Taken->getSubExpr()));
    else
      Outputs.emplace_back(Inputs.back(), QualType());
  }
}

ir::ValueId Lowering::unknownResult(const CallSite &Call,
                                    ArrayRef<ValueId> Inputs, uint8_t Flags) {
  uint64_t Name =
      Call.Name.empty() ? B.Loc : llvm::xxh3_64bits(Call.Name) >> 32;
  if (isa_and_nonnull<CXXConversionDecl>(Call.Callee))
    Name = Call.Callee->getLocation().getRawEncoding();
  QualType Ty = typeOf(Call.Whole);
  if (Call.Target != None) {
    overwrite(Call.Target, Ty, Inputs, Name, Flags);
    return None;
  }
  if (Ty->isVoidType())
    return None;
  bool GivesAddress = Call.Whole->isGLValue() &&
                      !Call.Whole->isTypeDependent() &&
                      !isa<RecoveryExpr>(Call.Whole);
  return opaque(GivesAddress ? ir::Type::Ptr : scalarAt(Call.Whole), Inputs,
                Name, Flags);
}

static bool isSharedVariable(const Expr *E) {
  const auto *Name = dyn_cast<DeclRefExpr>(E->IgnoreParenImpCasts());
  return Name && Name->getDecl()->hasAttr<CUDASharedAttr>();
}

ir::ValueId Lowering::unknownCall(const CallSite &Call) {
  bool IsError = isa<RecoveryExpr>(Call.Whole);
  SawError |= IsError;
  if (MaybeLowered Result = failedOperator(Call))
    return *Result;
  if (MaybeLowered Result = launchElsewhere(Call))
    return *Result;
  if (MaybeLowered Result = undeclaredCheck(Call))
    return *Result;
  // Such as what INFINITY and NAN expand to.
  if (Call.Callee && Call.Callee->getBuiltinID() && !IsError)
    if (ValueId Constant = folded(Call.Whole); Constant != None)
      return Constant;

  touchRange(Call);
  llvm::SmallVector<ValueId> Inputs;
  advanceGenerator(Call, Inputs);
  llvm::SmallVector<std::pair<ValueId, QualType>> Outputs;
  spoilArguments(Call, Inputs, Outputs);
  // Its body, which a quick run lacks, may reject some sizes.
  if (Call.Callee && isPassedOver(Call.Callee))
    testUnknown(
        llvm::to_vector(llvm::make_filter_range(Inputs, [&](ValueId Each) {
          return B.typeOf(Each) != ir::Type::Ptr;
        })));
  bool SeesMemory = llvm::any_of(
      Inputs, [&](ValueId Each) { return B.typeOf(Each) == ir::Type::Ptr; });
  bool IsLibrary = Call.Callee && !isUsers(Call.Callee);
  if (isUnknownAction(Call) && isDeviceCode(Function))
    IsLibrary = false;
  else if (Call.Callee && Call.Callee->hasAttr<PureAttr>() &&
           (!IsLibrary || Call.Name.starts_with("$")))
    IsLibrary = !SeesMemory;
  // Any function but a library's may read the thread's index.
  uint8_t Flags =
      SeesMemory || Inputs.empty() || IsError || !IsLibrary ? ir::Varying : 0;
  const auto *Method = dyn_cast_or_null<CXXMethodDecl>(Call.Callee);
  bool IsAtomic =
      IsLibrary &&
      (Method ? nameOf(Method->getParent()) : Call.Name).contains("atomic");
  // Such as the least value of a type.
  bool OnlyGivesValue = Method && Method->isStatic() &&
                        Call.Arguments.empty() &&
                        !Method->getReturnType()->isVoidType();
  bool IsParallel =
      !OnlyGivesValue &&
      (IsAtomic || (Call.Callee && isParallel(libraryOf(Call.Callee))));
  if (IsParallel) {
    Flags = ir::Varying;
    // The user's functor may hold a barrier.
    if (IsAtomic || mayActOnOtherThreads(Call.Callee) ||
        llvm::any_of(Call.Arguments, [&](const Expr *Each) {
          const CXXRecordDecl *Class =
              Each ? typeOf(Each)->getAsCXXRecordDecl() : nullptr;
          return Class && isUsers(Class) && !Call.Object &&
                 !isa<CXXConstructorDecl>(Call.Callee);
        }))
      B.emit(Op::External, ir::Type::Void, {},
             Call.Name.contains("acquire") ? ir::UnseenLock : 0,
             ir::MaySynchronise);
  } else if (!Call.Callee && Call.IsUnresolved &&
             (IsError || Call.Whole->isTypeDependent())) {
    // It may well be a function that only passes its arguments on. Handed over
    // in memory, they are read but not yet used.
    llvm::SmallVector<ValueId, 1> Passed;
    if (!Inputs.empty()) {
      Passed.push_back(B.slot(ir::sizeOf(ir::Type::U32)));
      B.store(Passed[0], opaque(ir::Type::U32, Inputs, B.Loc));
    }
    B.emit(Op::External, ir::Type::Void, Passed, 0,
           !SeesMemory && isLookUp(Call) ? 0 : ir::MaySynchronise);
  } else if (!IsLibrary || SeesMemory) {
    uint8_t Orders = ir::MaySynchronise;
    // Scratch memory is for combining the results of several warps.
    if (Call.Callee && hasAnnotation(Call.Callee, "warplint_warp") &&
        llvm::none_of(Call.Arguments, [&](const Expr *Each) {
          QualType Ty = typeOf(Each);
          return Ty->isPointerType() || Ty->isArrayType() ||
                 isSharedVariable(Each);
        }))
      Orders |= ir::WarpScoped;
    Inputs.assign(1, B.emit(Op::External, ir::Type::I32, Inputs,
                            llvm::xxh3_64bits(Call.Name),
                            IsLibrary ? ir::Varying : Flags | Orders));
  } else if (isDeviceCode(Function) && Outputs.empty() && !Inputs.empty() &&
             Call.Target == None && typeOf(Call.Whole)->isVoidType()) {
    // It gives nothing back, so it puts them somewhere, as on a surface.
    B.emit(Op::External, ir::Type::Void, Inputs);
  }

  // An operator certainly writes what it may, but a functor is like any
  // function.
  const auto *Operator = dyn_cast<CXXOperatorCallExpr>(Call.Whole);
  bool IsCertain =
      Operator && Operator->getOperator() != OO_Call && !IsParallel;
  for (auto [Position, Output] : llvm::enumerate(Outputs))
    if (Output.second.isNull())
      B.emit(Op::Clobber, ir::Type::Void, Output.first, 0, ir::Presumed);
    else
      overwrite(Output.first, Output.second, Inputs, B.Loc + Position,
                Flags | (IsCertain ? 0 : ir::Presumed));
  ValueId Result = unknownResult(Call, Inputs, Flags);
  // Assignment operators give their object back.
  if (Operator && Operator->isAssignmentOp() && Operator->isGLValue() &&
      !Outputs.empty())
    return Outputs.front().first;
  return Result;
}

} // namespace warplint
