package myrmex.jobs.forecast;

import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import myrmex.core.BadInputException;
import myrmex.etl.schema.CurveTable;
import myrmex.etl.table.Dataset;
import myrmex.jobs.curves.Curves;
import myrmex.jobs.stage.Workspace;
import myrmex.learning.forecast.CurveSplitter;
import myrmex.learning.forecast.DirectForecaster;
import myrmex.learning.forecast.Forecaster;
import myrmex.learning.forecast.features.Design;
import myrmex.learning.forecast.features.Inputs;
import myrmex.learning.forecast.training.ForecasterTraining;
import org.apache.hadoop.fs.Path;

/**
 * The model that {@code --from} names.
 *
 * @param name how messages name its folder
 * @param inputs those that the new model is to have
 */
record EarlierModel(String name, Forecaster model, Inputs inputs, SeenTimes seen) {
  /** Refuses one that does not fit the table, or what the user has chosen. */
  static EarlierModel read(Path folder, InputChoice choice, CurveTable table, Workspace workspace)
      throws IOException {
    String name = workspace.nameOf(folder);
    workspace.engine().grantAccessTo(List.of(folder));
    Forecaster model = ForecastStage.MODEL.read(folder, "--from", workspace);
    PredictTool.requireStep(model, name, table, "--input");
    Curves.withMetrics(table, model.encoding().inputs().metrics(), name);
    Inputs own = model.encoding().inputs();
    Inputs inputs = choice.or(own).in(table);
    if (!(model instanceof DirectForecaster) && choice.with() == null) {
      // Format version 1 had neither, and its LSTM does not read them.
      Inputs usual = new InputChoice(own.metric(), Design.FULL, null).in(table);
      inputs =
          own.design() == Design.FULL ? inputs.with(usual.projections(), usual.peers()) : inputs;
    }
    if (!own.equals(model instanceof DirectForecaster ? inputs : inputs.with(List.of(), false))) {
      throw new BadInputException(
          "%s forecasts %s in the %s design, with %s. Leave out --metric, --design and --with, or else --from."
              .formatted(
                  name,
                  own.metric(),
                  own.design(),
                  InputChoice.namesOf(own).isEmpty()
                      ? "none"
                      : String.join(",", InputChoice.namesOf(own))));
    }
    return new EarlierModel(name, model, inputs, seenBy(folder, name, workspace));
  }

  /** Refuses this model if it has seen the test part of most curves. */
  void refuseLeak(Survey survey) {
    if (2 * survey.seenInTest() > survey.withTest()) {
      throw new BadInputException(
          "%s was trained on the test part of %d of %d curves, so its scores would be too good. Give a later --test-from, or leave out --from."
              .formatted(name, survey.seenInTest(), survey.withTest()));
    }
  }

  private static SeenTimes seenBy(Path folder, String name, Workspace workspace)
      throws IOException {
    Map<List<String>, Times> seen = new HashMap<>();
    CurveTable.in(
            new Dataset(workspace.conf(), new Path(folder, TrainingTables.FOLDER)),
            ForecasterTraining.SHARED)
        .orElseThrow(
            () ->
                new BadInputException(
                    name
                        + " has no training/shared, which tells what the model saw. Copy the whole folder."))
        .select(List.of())
        .scan(
            piece ->
                seen.merge(
                    List.of(piece.kind(), CurveSplitter.Split.nameOf(piece)),
                    new Times(piece.times()[0], piece.lastTime()),
                    Times::span));
    return new SeenTimes(seen);
  }
}
