// Keeps known findings from using up a campaign. Only a reduction shows that a
// failure is a repeat, and with an external tool one takes seconds.

#ifndef ASSAY_FUZZ_TARGETS_REPEATBUDGET_H
#define ASSAY_FUZZ_TARGETS_REPEATBUDGET_H

#include <map>
#include <optional>
#include <string>

namespace assay {

/// Failures are of one kind if one generator made them and they fail in one
/// way. Reductions that end in a known finding get half of the campaign's time,
/// in equal parts for all kinds.
class RepeatBudget {
public:
  using Kind = std::pair<unsigned, std::string>;

  /// If `kind` has had its part of `elapsed` seconds, the finding that its last
  /// failure belonged to. A new kind always gets a reduction.
  std::optional<std::string> presume(const Kind &kind, double elapsed) const {
    auto account = accounts.find(kind);
    if (account == accounts.end() ||
        2 * account->second.wasted * accounts.size() <= elapsed)
      return std::nullopt;
    return account->second.lastFinding;
  }

  /// The same where time must not decide. Once a kind has given only repeats
  /// for a while, ever more of its failures pass between two reductions.
  std::optional<std::string> presumeByCount(const Kind &kind) {
    constexpr unsigned trustedStreak = 16;
    auto found = accounts.find(kind);
    if (found == accounts.end() || found->second.streak < trustedStreak)
      return std::nullopt;
    Account &account = found->second;
    unsigned beyond = account.streak - trustedStreak + 1;
    if (++account.presumed > beyond * beyond)
      return std::nullopt;
    return account.lastFinding;
  }

  /// `wasted` is zero for a reduction that gave a new finding.
  void record(const Kind &kind, std::string finding, double wasted) {
    Account &account = accounts[kind];
    account.lastFinding = std::move(finding);
    account.wasted += wasted;
    account.streak = wasted > 0 ? account.streak + 1 : 0;
    account.presumed = 0;
  }

private:
  struct Account {
    std::string lastFinding;
    double wasted = 0;
    /// Reductions in a row that gave repeats, and failures since the last.
    unsigned streak = 0, presumed = 0;
  };
  std::map<Kind, Account> accounts;
};

} // namespace assay

#endif // ASSAY_FUZZ_TARGETS_REPEATBUDGET_H
