from django.urls import path

from runs.debugger.api import backtests, flow_tests, pausing, pins, trying

urlpatterns = [
    path("flows/<int:flow_id>/test-runs/", trying.TestRunView.as_view()),
    path("flows/<int:flow_id>/node-tests/", trying.NodeTestView.as_view()),
    path("flows/<int:flow_id>/pins/", pins.PinsView.as_view()),
    path("runs/<int:run_id>/step/", pausing.StepView.as_view()),
    path("runs/<int:run_id>/breakpoints/", pausing.BreakpointsView.as_view()),
    path("runs/<int:run_id>/variables/", pausing.VariablesView.as_view()),
    path("flows/<int:flow_id>/backtests/", backtests.BacktestsView.as_view()),
    path("backtests/<int:backtest_id>/", backtests.BacktestView.as_view()),
    path("backtests/<int:backtest_id>/document/", backtests.DraftView.as_view()),
    path("backtests/<int:backtest_id>/runs/", backtests.FoundRunsView.as_view()),
    path("backtests/<int:backtest_id>/runs/<int:run_id>/", backtests.WouldBeView.as_view()),
    path("runs/<int:run_id>/compare/<int:other_id>/", backtests.ComparisonView.as_view()),
    path("flows/<int:flow_id>/tests/", flow_tests.TestsView.as_view()),
    path("runs/<int:run_id>/as-test/", flow_tests.SavedRunView.as_view()),
]
