package io.nnscope.agent.remedies;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.File;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.io.SequenceFile;
import org.apache.hadoop.io.Text;
import org.apache.hadoop.mapreduce.JobID;
import org.apache.hadoop.mapreduce.task.JobContextImpl;
import org.apache.hadoop.tools.CopyListingFileStatus;
import org.apache.hadoop.tools.DistCpConstants;
import org.apache.hadoop.tools.OptionsParser;
import org.apache.hadoop.tools.mapred.lib.DynamicInputFormat;
import org.apache.hadoop.util.GenericOptionsParser;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The printed command against DistCp's own parser and input format. */
class DistCpTest {
  @TempDir File directory;

  @ParameterizedTest
  @CsvSource({"1, 0, 1", "500, 0, 1", "60000, 0, 30", "3000, 8, 35", "6000, 60, 249"})
  void distCpAcceptsTheSettingsAndRunsThatManyMaps(int files, long terabytes, int maps)
      throws Exception {
    assertThat(splits(DistCp.command(files, terabytes << 40), files)).isEqualTo(maps);
  }

  @Test
  void withoutTheSettingsItRefusesThatManyMaps() {
    assertThatThrownBy(
            () -> splits(DistCp.command(6000, 60L << 40).replaceAll(" -D\\S+", ""), 6000))
        .hasMessageContaining("Too many chunks");
  }

  private int splits(String command, int files) throws Exception {
    Configuration conf = new Configuration();
    conf.set("fs.defaultFS", "file:///");
    String[] rest =
        new GenericOptionsParser(
                conf, (command + " /from /to").replace("hadoop distcp ", "").split(" ", -1))
            .getRemainingArgs();
    Path listing = new Path(new File(directory, "listing.seq").toURI());
    try (SequenceFile.Writer writer =
        SequenceFile.createWriter(
            conf,
            SequenceFile.Writer.file(listing),
            SequenceFile.Writer.keyClass(Text.class),
            SequenceFile.Writer.valueClass(CopyListingFileStatus.class),
            SequenceFile.Writer.compression(SequenceFile.CompressionType.NONE))) {
      for (int i = 0; i < files; i++) {
        writer.append(
            new Text("/f" + i),
            new CopyListingFileStatus(new FileStatus(1, false, 1, 1, 0, new Path("/from/f" + i))));
      }
    }
    conf.set(DistCpConstants.CONF_LABEL_LISTING_FILE_PATH, listing.toString());
    conf.setInt(DistCpConstants.CONF_LABEL_TOTAL_NUMBER_OF_RECORDS, files);
    conf.setInt("mapreduce.job.maps", OptionsParser.parse(rest).getMaxMaps());
    return new DynamicInputFormat<>().getSplits(new JobContextImpl(conf, new JobID())).size();
  }
}
