#include "Parse/GuessedArguments.h"
#include "Frontend/Libraries.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/Sema/Sema.h"

using namespace clang;

namespace warplint {

/// What a `static_assert` that rejects the usual values may want.
constexpr unsigned OtherValues[] = {32, 1, 8, 256, 2, 16, 1024};

static bool hasWord(const NamedDecl &Param,
                    std::initializer_list<StringRef> Words) {
  return llvm::any_of(Words, [&](StringRef Word) {
    return nameOf(&Param).contains_insensitive(Word);
  });
}

static unsigned usualValue(const NamedDecl &Param, unsigned Guess) {
  static_assert(GuessCount == 2, "each kind of parameter has two values");
  if (hasWord(Param,
              {"warpsize", "warp_size", "threadsperwarp", "threads_per_warp"}))
    return 32;
  if (hasWord(Param,
              {"threadsperblock", "threads_per_block", "threads_per_cta"}))
    return Guess ? 256 : 128;
  if (hasWord(Param, {"vec", "per", "unroll", "stage", "item", "pack", "warps",
                      "cluster"}))
    return Guess ? 2 : 4;
  if (hasWord(Param, {"thread", "block", "head", "hidden"}))
    return Guess ? 256 : 128;
  return Guess ? 16 : 32;
}

static TemplateArgumentLoc integer(Sema &Actions, QualType Ty, int64_t Number,
                                   SourceLocation Where) {
  return Actions.getTrivialTemplateArgumentLoc(
      TemplateArgument(Actions.Context,
                       Actions.Context.MakeIntValue(Number, Ty), Ty),
      Ty, Where);
}

static TemplateArgumentLoc type(Sema &Actions, QualType Ty,
                                SourceLocation Where) {
  return {Ty, Actions.Context.getTrivialTypeSourceInfo(Ty, Where)};
}

static std::optional<TemplateArgumentLoc>
usualArgument(Sema &Actions, const NamedDecl &Param, unsigned Guess) {
  ASTContext &Context = Actions.Context;
  SourceLocation Where = Param.getLocation();
  if (isa<TemplateTypeParmDecl>(Param))
    return type(Actions,
                hasWord(Param, {"id", "ind", "int", "offset", "size", "count"})
                    ? Context.IntTy
                    : Context.FloatTy,
                Where);
  const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(&Param);
  if (!Value)
    return std::nullopt;
  QualType Ty = Value->getType().getCanonicalType().getUnqualifiedType();
  if (Ty->isDependentType())
    return std::nullopt;
  if (const auto *Enumeration = Ty->getAs<EnumType>()) {
    llvm::SmallVector<const EnumConstantDecl *> Named(
        Enumeration->getDecl()->enumerators());
    if (Named.empty())
      return std::nullopt;
    return integer(Actions, Ty,
                   Named[Guess % Named.size()]->getInitVal().getExtValue(),
                   Where);
  }
  if (!Ty->isIntegerType())
    return std::nullopt;
  return integer(Actions, Ty,
                 Ty->isBooleanType() ? Guess : usualValue(Param, Guess), Where);
}

/// A `double` if the unit does not know CUDA's `half`.
static QualType halfType(ASTContext &Context) {
  for (NamedDecl *Each :
       Context.getTranslationUnitDecl()->lookup(&Context.Idents.get("half")))
    if (const auto *Alias = dyn_cast<TypedefNameDecl>(Each))
      return Alias->getUnderlyingType().getCanonicalType();
  return Context.DoubleTy;
}

static bool isSpelt(ArrayRef<TemplateArgumentLoc> Spelt, size_t Position) {
  return Position < Spelt.size() &&
         !Spelt[Position].getArgument().isInstantiationDependent();
}

/// How many parameters have to be given an argument.
static size_t countGiven(const FunctionTemplateDecl &Template, size_t Spelt) {
  const TemplateParameterList &Params = *Template.getTemplateParameters();
  size_t Count = Params.size();
  for (; Count > Spelt; --Count) {
    const NamedDecl *Last = Params.getParam(Count - 1);
    const auto *Type = dyn_cast<TemplateTypeParmDecl>(Last);
    const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(Last);
    if (!(Type && Type->hasDefaultArgument()) &&
        !(Value && Value->hasDefaultArgument()))
      break;
  }
  return Count;
}

bool spellsAllValues(const FunctionTemplateDecl &Template,
                     ArrayRef<TemplateArgumentLoc> Spelt) {
  for (size_t At = countGiven(Template, Spelt.size()); At--;)
    if (!isSpelt(Spelt, At) &&
        !isa<TemplateTypeParmDecl>(
            Template.getTemplateParameters()->getParam(At)))
      return false;
  return true;
}

std::vector<ArgumentList> guessArguments(Sema &Actions,
                                         const FunctionTemplateDecl &Template,
                                         ArrayRef<TemplateArgumentLoc> Spelt,
                                         unsigned Guess) {
  assert(Guess < GuessCount && "no such guess");
  ArrayRef<const NamedDecl *> Params =
      Template.getTemplateParameters()->asArray().take_front(
          countGiven(Template, Spelt.size()));
  ArgumentList Usual, WithHalves, WithIntegers;
  QualType Half = halfType(Actions.Context);
  for (auto [At, Param] : llvm::enumerate(Params)) {
    std::optional<TemplateArgumentLoc> Argument =
        isSpelt(Spelt, At) ? Spelt[At] : usualArgument(Actions, *Param, Guess);
    if (!Argument || Param->isParameterPack())
      return {};
    Usual.push_back(*Argument);
    bool IsFreeType = isa<TemplateTypeParmDecl>(Param) && !isSpelt(Spelt, At);
    WithHalves.push_back(
        IsFreeType && Argument->getArgument().getAsType()->isFloatingType()
            ? type(Actions, Half, Param->getLocation())
            : *Argument);
    WithIntegers.push_back(
        IsFreeType ? type(Actions, Actions.Context.IntTy, Param->getLocation())
                   : *Argument);
  }
  std::vector<ArgumentList> Lists{Usual, WithHalves, WithIntegers};
  assert(Lists.size() == ListsOfTypes && "callers count on it");
  for (unsigned Other : OtherValues)
    for (auto [At, Param] : llvm::enumerate(Params))
      if (const auto *Value = dyn_cast<NonTypeTemplateParmDecl>(Param);
          Value && !isSpelt(Spelt, At) && !Value->getType()->isBooleanType() &&
          !Value->getType()->isEnumeralType())
        Lists.emplace_back(Usual)[At] =
            integer(Actions, Value->getType().getCanonicalType(), Other,
                    Param->getLocation());
  return Lists;
}

} // namespace warplint
