// nvcc reads `Traits<T>::convert<N>(x)` as a call, though it lacks the keyword
// `template`. Clang reads two comparisons, and fails to instantiate them.
// nvcc also takes the keyword before a member that is no template.

#ifndef WARPLINT_PARSE_TEMPLATEKEYWORD_H
#define WARPLINT_PARSE_TEMPLATEKEYWORD_H

namespace clang {
class Decl;
} // namespace clang

namespace warplint {

/// Mends both, in the user's templates in and below Top.
void supplyTemplateKeywords(clang::Decl &Top);

} // namespace warplint

#endif
