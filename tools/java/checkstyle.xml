<?xml version="1.0"?>
<!DOCTYPE module PUBLIC "-//Checkstyle//DTD Checkstyle Configuration 1.3//EN"
  "https://checkstyle.org/dtds/configuration_1_3.dtd">
<module name="Checker">
  <module name="FileTabCharacter"/>
  <module name="NewlineAtEndOfFile"/>
  <module name="LineLength">
    <property name="max" value="120"/>
  </module>
  <module name="TreeWalker">
    <module name="AvoidStarImport"/>
    <module name="ConstantName"/>
    <module name="CyclomaticComplexity"/>
    <module name="EmptyCatchBlock"/>
    <module name="FinalClass"/>
    <module name="HideUtilityClassConstructor"/>
    <module name="IllegalCatch"/>
    <module name="ImportOrder"/>
    <module name="JavadocMethod"/>
    <module name="LeftCurly"/>
    <module name="LocalVariableName"/>
    <module name="MagicNumber"/>
    <module name="MemberName"/>
    <module name="MethodName"/>
    <module name="MissingJavadocMethod"/>
    <module name="MissingJavadocType"/>
    <module name="ModifierOrder"/>
    <module name="NeedBraces"/>
    <module name="StringLiteralEquality"/>
    <module name="UnusedImports"/>
    <module name="VisibilityModifier"/>
    <module name="WhitespaceAfter"/>
    <module name="WhitespaceAround"/>
  </module>
</module>
