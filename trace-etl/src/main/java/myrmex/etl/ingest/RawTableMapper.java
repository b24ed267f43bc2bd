package myrmex.etl.ingest;

import java.io.IOException;
import java.util.List;
import myrmex.core.BadInputException;
import myrmex.etl.schema.LineCounts;
import myrmex.etl.table.Row;
import myrmex.etl.table.TableWriter;
import myrmex.etl.text.LineParser;
import myrmex.etl.text.Lines;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.LongWritable;
import org.apache.hadoop.io.NullWritable;
import org.apache.hadoop.mapreduce.Job;
import org.apache.hadoop.mapreduce.Mapper;
import org.apache.hadoop.mapreduce.lib.output.FileOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.LazyOutputFormat;
import org.apache.hadoop.mapreduce.lib.output.TextOutputFormat;

/**
 * Turns one input file into one Parquet file of its raw table, with the rows in line order. It
 * writes below the attempt's work path, so only a committed attempt leaves anything behind.
 */
final class RawTableMapper extends Mapper<LongWritable, Lines, NullWritable, NullWritable> {
  static void configure(Job job, TraceFormat format, List<Source> sources, Path out)
      throws IOException {
    SourceInput.configure(job, format, sources);
    job.setMapperClass(RawTableMapper.class);
    job.setNumReduceTasks(0);
    // Commits the work path, and adds no empty file of its own.
    LazyOutputFormat.setOutputFormatClass(job, TextOutputFormat.class);
    FileOutputFormat.setOutputPath(job, out);
  }

  @Override
  public void run(Context task) throws IOException, InterruptedException {
    Configuration conf = task.getConfiguration();
    TraceFormat format = SourceInput.formatOf(task);
    Source source = SourceInput.sourceOf(task.getInputSplit());
    LineParser parser = source.layout().parser();
    Lines lines = task.getCurrentValue();
    Path work = FileOutputFormat.getWorkOutputPath(task);
    try (TableWriter rows = new TableWriter(conf, source.rowsFile(work), parser.table());
        RejectedLines rejected = new RejectedLines(conf, source.rejectedFile(work))) {
      long skipped = 0;
      long furtherRows = 0;
      while (task.nextKeyValue()) {
        LineParser.Verdict verdict = parse(parser, lines, source);
        if (verdict instanceof LineParser.Parsed parsed) {
          rows.write(parsed.row());
        } else if (verdict instanceof LineParser.ParsedRows several) {
          furtherRows--;
          for (Row row : several.rows()) {
            rows.write(row);
            furtherRows++;
          }
        } else if (verdict instanceof LineParser.Rejected bad) {
          rejected.write(
              source.file().name(), lines.number(), bad.reason(), lines.line().toString());
        } else {
          skipped++;
          if (verdict == LineParser.Skipped.UNFINISHED) {
            rows.addToFooter(LineCounts.ENDS_UNFINISHED);
          }
        }
      }
      rows.addToFooter(LineCounts.footer(lines.number(), rejected.count(), skipped));
      rows.addToFooter(LineCounts.footerOfFurtherRows(furtherRows));
      rows.addToFooter(parser.footer());
      rows.addToFooter(RawFile.footer(format, source, lines.fingerprint()));
    }
  }

  /** A parser that refuses the whole file does not know its name. */
  private static LineParser.Verdict parse(LineParser parser, Lines lines, Source source) {
    try {
      return lines.parseWith(parser);
    } catch (BadInputException e) {
      throw new BadInputException(source.file().name() + " " + e.getMessage());
    }
  }
}
