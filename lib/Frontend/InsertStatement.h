// The edit that adds a statement to a function.

#ifndef WARPLINT_FRONTEND_INSERTSTATEMENT_H
#define WARPLINT_FRONTEND_INSERTSTATEMENT_H

#include "Checks/SourceView.h"
#include "clang/AST/Decl.h"

namespace warplint {

/// See SourceView::insertStatement.
std::optional<ir::Edit> editToInsert(const clang::FunctionDecl *Function,
                                     const Insertion &Wanted);

} // namespace warplint

#endif
