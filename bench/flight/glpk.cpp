#include <glpk.h>

#include "peers.h"

namespace keel::bench {
namespace {

/// GLPK counts from 1.
template <class T>
void set_column(glp_prob* problem, int column, const Vector6<T>& wrench) {
  constexpr int rows[] = {0, 1, 2, 3, 4, 5, 6};
  double values[7] = {};
  for (int i = 0; i < 6; ++i) values[i + 1] = wrench[i];
  glp_set_mat_col(problem, column, 6, rows, values);
}

}  // namespace

// The columns are the thrusters' forces, and then the distance along the direction.
Glpk::Glpk(const Layout& layout, Method method)
    : problem_(glp_create_prob(), glp_delete_prob),
      count_(static_cast<int>(layout.size())),
      method_(method) {
  glp_prob* const problem = problem_.get();
  glp_term_out(GLP_OFF);
  glp_set_obj_dir(problem, GLP_MAX);
  glp_add_rows(problem, 6);
  glp_add_cols(problem, count_ + 1);
  for (int row = 1; row <= 6; ++row) glp_set_row_bnds(problem, row, GLP_FX, 0, 0);
  for (int i = 0; i < count_; ++i) {
    const double most = layout[i].force * layout[i].health;
    set_column(problem, i + 1, wrench_of(layout[i]) * (1.0 / layout[i].force));
    glp_set_col_bnds(problem, i + 1, most > 0 ? GLP_DB : GLP_FX, 0, most);
  }
  glp_set_col_bnds(problem, count_ + 1, GLP_LO, 0, 0);
  glp_set_obj_coef(problem, count_ + 1, 1);
}

double Glpk::solve() {
  glp_smcp settings;
  glp_init_smcp(&settings);
  settings.msg_lev = GLP_MSG_OFF;
  settings.meth = method_ == Method::dual ? GLP_DUALP : GLP_PRIMAL;
  if (glp_simplex(problem_.get(), &settings) != 0) {  // The new column made the basis singular.
    forget();
    glp_simplex(problem_.get(), &settings);
  }
  if (glp_get_status(problem_.get()) != GLP_OPT) throw Error("GLPK found no answer");
  return glp_get_obj_val(problem_.get());
}

double Glpk::largest(const Vec6& unit_direction) {
  set_column(problem_.get(), count_ + 1, unit_direction * -1.0f);
  return solve();
}

double Glpk::least_effort(const Vec6& wrench, double slack) {
  glp_prob* const problem = problem_.get();
  set_column(problem, count_ + 1, Vec6{});
  for (int i = 0; i < 6; ++i)
    glp_set_row_bnds(problem, i + 1, GLP_DB, wrench[i] - slack, wrench[i] + slack);
  for (int i = 0; i <= count_; ++i) glp_set_obj_coef(problem, i + 1, -1);
  forget();
  return -solve();
}

void Glpk::forget() { glp_std_basis(problem_.get()); }

}  // namespace keel::bench
