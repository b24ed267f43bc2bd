<?xml version="1.0" encoding="UTF-8"?>
<assembly xmlns="http://maven.apache.org/ASSEMBLY/2.2.0">
  <id>job-jar</id>
  <formats>
    <format>jar</format>
  </formats>
  <includeBaseDirectory>false</includeBaseDirectory>
  <dependencySets>
    <!-- Myrmex's classes and its relocated libraries. -->
    <dependencySet>
      <useProjectArtifact>false</useProjectArtifact>
      <useProjectAttachments>true</useProjectAttachments>
      <includes>
        <include>myrmex:myrmex-jobs:jar:relocated:*</include>
      </includes>
      <unpack>true</unpack>
      <useStrictFiltering>true</useStrictFiltering>
    </dependencySet>
    <!-- Native code finds its Java classes by name, so these stay whole. Hadoop unpacks lib/. -->
    <dependencySet>
      <outputDirectory>lib</outputDirectory>
      <useProjectArtifact>false</useProjectArtifact>
      <includes>
        <include>org.jcuda:*</include>
        <include>com.github.luben:zstd-jni</include>
        <include>org.bytedeco:*</include>
        <include>org.nd4j:*</include>
        <include>org.deeplearning4j:*</include>
        <!-- What ND4J and DeepLearning4J need in turn. -->
        <include>com.google.flatbuffers:flatbuffers-java</include>
        <include>com.jakewharton.byteunits:byteunits</include>
        <include>net.ericaro:neoitertools</include>
        <include>org.apache.commons:commons-collections4</include>
        <!-- Under the LGPL, so they stay jars that a user can replace. -->
        <include>com.github.haifengl:*</include>
        <include>org.jgrapht:jgrapht-core</include>
        <!-- What JGraphT needs in turn. -->
        <include>org.jheaps:jheaps</include>
      </includes>
      <excludes>
        <exclude>org.jcuda:jcuda-natives:jar:windows-x86_64:*</exclude>
      </excludes>
      <useStrictFiltering>true</useStrictFiltering>
    </dependencySet>
  </dependencySets>
</assembly>
