#pragma once

#include "base/checkup.hpp"
#include "motion/topics.hpp"

namespace ttt::exhibition {

/// Stands for whoever runs the morning check, who has no ruler and did not build the robot. The builder's questions
/// stay open, so that the check ends by itself. Only a camera that cannot see the platform needs their eyes.
class StaffMember final : public Person {
 public:
  explicit StaffMember(Person& person) : person_(person) {}

  void tell(const Finding& finding) override { person_.tell(finding); }
  /// The plotter's advice is about how to answer the builder's questions.
  void advise(std::string_view /*words*/) override {}
  std::optional<std::string> ask(std::string_view /*question*/) override { return std::nullopt; }
  std::optional<std::string> ask_about(std::string_view topic, std::string_view question) override {
    return topic == motion::topics::kPieceCarried ? person_.ask_about(topic, question) : std::nullopt;
  }

 private:
  Person& person_;
};

}  // namespace ttt::exhibition
