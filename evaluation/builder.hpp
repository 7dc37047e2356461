#pragma once

#include "base/checkup.hpp"
#include "evaluation/ruler.hpp"
#include "sim/world.hpp"

namespace ttt::evaluation {

/// A simulated person beside a simulated robot, who answers the questions of `ttt setup` and `ttt doctor`. The answers
/// are all that passes from the plant to a config.
class Builder : public Person {
 public:
  /// Lays a robot's piece on the platform, as every checkup asks first. `audience`, if there is one, is given the
  /// findings, the advice, and each question with its answer.
  Builder(sim::World& world, Seed seed, Person* audience = nullptr);

  void tell(const Finding& finding) override;
  void advise(std::string_view words) override;
  [[nodiscard]] std::optional<std::string> ask(std::string_view question) override { return ask_about("", question); }
  /// A question with a topic that the builder does not know is left unanswered.
  [[nodiscard]] std::optional<std::string> ask_about(std::string_view topic, std::string_view question) override;

  /// Returns how many questions were put, with the requests to do something among them.
  [[nodiscard]] int questions() const { return questions_; }

 private:
  sim::World& world_;
  Person* audience_;
  Random random_;
  Ruler ruler_;
  int questions_ = 0;
};

}  // namespace ttt::evaluation
