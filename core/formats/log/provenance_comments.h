#pragma once

#include "camscope/model/recording.h"

namespace camscope {

/// The "#" lines that say how a trace's camera is known. Empty if a reader would assume the right answer:
/// simulated for a trace with a rig, and recorded for one without.
std::string provenanceComments(const Recording& recording);

/// Reads those lines back. Version 0.1.0 wrote no "# provenance:" directive, so its sentences count too.
class ProvenanceComments {
public:
    /// False if `comment` is not one of them.
    bool add(std::string_view comment);

    /// Labels `recording`, which has its rig and columns. A claim that its columns do not bear out is
    /// ignored.
    void apply(Recording& recording) const;

private:
    std::optional<Provenance> m_stated;  ///< By the directive.
    std::optional<Provenance> m_implied; ///< By a sentence that only camscope writes.
    std::string m_summary;
    std::vector<Property> m_properties;
};

} // namespace camscope
