#include "core/formats/log/provenance_comments.h"

#include "camscope/model/simulate.h"
#include "core/base/text.h"
#include "core/formats/log/trace_writer.h"

#include <algorithm>

namespace camscope {
namespace {

constexpr std::string_view provenancePrefix = "provenance:";
constexpr std::string_view emulatedPrefix = "Emulated: ";
constexpr std::string_view propertyPrefix = "About it: ";
constexpr std::string_view reconstructedSentence =
    "Reconstructed from a replay with estimated numbers. This is not the game's own camera.";
constexpr std::size_t maxProperties = 64;

std::optional<Provenance> provenanceStatedBy(std::string_view comment) {
    if (!equalIgnoringCase(comment.substr(0, provenancePrefix.size()), provenancePrefix))
        return std::nullopt;
    for (const Provenance provenance :
         {Provenance::Recorded, Provenance::Simulated, Provenance::Reconstructed, Provenance::Emulated}) {
        if (equalIgnoringCase(trimmed(comment.substr(provenancePrefix.size())), nameOf(provenance)))
            return provenance;
    }
    return std::nullopt;
}

bool isSamplersSummary(std::string_view comment) {
    return comment.starts_with("Recorded from a game running in an emulator by ") ||
           comment.starts_with("Recorded from a demo guest running in an emulator by ");
}

} // namespace

std::string provenanceComments(const Recording& recording) {
    const SourceInfo& source = recording.source;
    if (source.provenance == (canSimulate(recording) ? Provenance::Simulated : Provenance::Recorded))
        return {};
    std::string text =
        traceComment(std::string(provenancePrefix) + ' ' + std::string(nameOf(source.provenance)));
    if (source.provenance == Provenance::Reconstructed)
        text += traceComment(std::string(reconstructedSentence));
    if (source.provenance == Provenance::Emulated) {
        text += traceComment(std::string(emulatedPrefix) + source.summary);
        for (const Property& property : source.properties)
            text += traceComment(std::string(propertyPrefix) + property.label + ": " + property.text);
    }
    return text;
}

bool ProvenanceComments::add(std::string_view comment) {
    if (const auto stated = provenanceStatedBy(comment)) {
        m_stated = stated;
    } else if (comment == reconstructedSentence || isSamplersSummary(comment)) {
        m_implied = comment == reconstructedSentence ? Provenance::Reconstructed : Provenance::Recorded;
        m_summary = printable(comment);
    } else if (comment.starts_with(emulatedPrefix)) {
        // Anyone might write this line, so it implies nothing by itself.
        m_summary = printable(comment.substr(emulatedPrefix.size()));
    } else if (comment.starts_with(propertyPrefix) && m_properties.size() < maxProperties) {
        comment.remove_prefix(propertyPrefix.size());
        if (comment.starts_with(emulatedPrefix))
            m_implied = Provenance::Emulated;
        const std::string_view label = takeUpTo(comment, ":");
        m_properties.push_back({printable(label), printable(trimmed(comment))});
    } else {
        return false;
    }
    return true;
}

void ProvenanceComments::apply(Recording& recording) const {
    const std::optional<Provenance> claimed = m_stated ? m_stated : m_implied;
    if (!claimed)
        return;
    if (claimed == Provenance::Simulated) {
        // A program's run is played back like any log, so only the label changes.
        recording.source.provenance = *claimed;
        return;
    }
    const bool hasState = !std::ranges::all_of(recording.columns, &Column::isInput);
    if (claimed == Provenance::Reconstructed ? !canSimulate(recording) : !hasState)
        return;

    recording.setProvenance(*claimed);
    SourceInfo& source = recording.source;
    source.summary = m_summary.empty() ? "This is what the trace says of itself." : m_summary;
    source.properties.insert(source.properties.end(), m_properties.begin(), m_properties.end());
}

} // namespace camscope
