package io.nut.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import io.nut.cache.PageCache;
import io.nut.client.Nut;
import io.nut.core.NutException;
import io.nut.db.DocumentStore;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the code to the table in ARCHITECTURE.md. */
class ModuleBoundariesTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.nut");

  @ParameterizedTest
  @CsvSource({
    "core,core",
    "db,db core",
    "cache,cache core",
    "client,client core db cache",
    "lucene,lucene core",
    "index,index lucene db core",
    "search,search lucene db core",
    "gateway,gateway client core",
    "ingest,ingest client core"
  })
  void aModuleUsesOnlyThoseBelowIt(String module, String allowed) {
    DescribedPredicate<JavaClass> others =
        JavaClass.Predicates.resideInAPackage("io.nut..")
            .and(JavaClass.Predicates.resideOutsideOfPackages(packages(allowed)));
    noClasses()
        .that()
        .resideInAnyPackage(packages(module))
        .should()
        .dependOnClassesThat(others)
        .check(CLASSES);
  }

  @ParameterizedTest
  @CsvSource({
    "org.apache.lucene..,core db cache client gateway ingest",
    "org.apache.hadoop..,core cache client lucene gateway ingest",
    "net.spy..,core db client lucene index search gateway ingest",
    "org.apache.kafka..,core db cache client lucene index search gateway cli",
    "io.nut.client.internal..,gateway ingest cli"
  })
  void aLibraryStaysOutOfTheModulesThatShouldNotKnowIt(String library, String modules) {
    noClasses()
        .that()
        .resideInAnyPackage(packages(modules))
        .should()
        .dependOnClassesThat()
        .resideInAPackage(library)
        .check(CLASSES);
  }

  @ParameterizedTest
  @ValueSource(classes = {NutException.class, DocumentStore.class, PageCache.class, Nut.class})
  void whatAWebAppLoadsRunsOnJava17(Class<?> type) throws IOException {
    try (InputStream bytes = type.getResourceAsStream(type.getSimpleName() + ".class")) {
      assertThat(ByteBuffer.wrap(bytes.readNBytes(8)).getShort(6)).isEqualTo((short) 61);
    }
  }

  private static String[] packages(String modules) {
    return Splitter.on(' ')
        .splitToStream(modules)
        .map(module -> "io.nut." + module + "..")
        .toArray(String[]::new);
  }
}
