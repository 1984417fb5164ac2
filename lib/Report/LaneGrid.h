// The witnessing warp, drawn for the HTML report.

#ifndef WARPLINT_REPORT_LANEGRID_H
#define WARPLINT_REPORT_LANEGRID_H

#include "Model/Finding.h"
#include "llvm/Support/raw_ostream.h"

namespace warplint {

/// Writes a <figure>: a row of lanes and its legend. A shuffle gets two rows,
/// with an arrow from each source to the lane that reads it.
void drawLanes(const LanePicture &Picture, llvm::raw_ostream &Out);

} // namespace warplint

#endif
