package io.nnscope.agent;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(new ImportOption.DoNotIncludeTests())
          .importPackages("io.nnscope");

  @Test
  void onlyOnePackageKnowsHadoopAndByteBuddy() {
    noClasses()
        .that()
        .resideOutsideOfPackage("io.nnscope.agent.hadoop")
        .and()
        .doNotHaveSimpleName("NnscopePlugin")
        .should()
        .dependOnClassesThat()
        .resideInAnyPackage("org.apache.hadoop..", "net.bytebuddy..", "javax.servlet..")
        .check(CLASSES);
  }

  @Test
  void theContractKnowsNothingOfTheAgent() {
    noClasses()
        .that()
        .resideInAPackage("io.nnscope.jmx..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("io.nnscope.agent..")
        .check(CLASSES);
  }

  @Test
  void theLedgerStandsAlone() {
    noClasses()
        .that()
        .resideInAPackage("..agent.ledger")
        .should()
        .dependOnClassesThat()
        .resideOutsideOfPackages("java..", "org.jspecify..", "..agent.ledger", "..agent.ranking")
        .check(CLASSES);
  }

  @Test
  void packagesHaveNoCycles() {
    slices().matching("io.nnscope.agent.(*)").should().beFreeOfCycles().check(CLASSES);
  }
}
