// Clang keeps a function in which a statement has an error, but drops the whole
// body of an instantiation. This gets the rest of such a body back.

#ifndef WARPLINT_PARSE_SALVAGEINSTANCE_H
#define WARPLINT_PARSE_SALVAGEINSTANCE_H

namespace clang {
class FunctionDecl;
class Sema;
} // namespace clang

namespace warplint {

/// Instantiates Failed again, with the expressions that had errors turned into
/// those of Clang's own error recovery. The errors have been reported already.
void salvageInstance(clang::Sema &Actions, clang::FunctionDecl &Failed);

} // namespace warplint

#endif
